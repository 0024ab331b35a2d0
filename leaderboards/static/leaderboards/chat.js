// The chat page of a league or an event. Its socket and its API are at the page's own path.

import { Chat } from "../games/match/chat.js";
import "../games/match/dialogs.js";
import { h } from "../site/js/dom.js";
import { fill, gettext } from "../site/js/i18n.js";
import { LiveSocket } from "../site/js/socket.js";

const PAGE = 100;
const [room, lost, earlier] = ["room", "lost", "earlier"].map((id) => document.getElementById(id));
const { csrfToken, timeZone, mayRemove } = room.dataset;
const times = new Intl.DateTimeFormat(document.documentElement.lang, {
  timeZone,
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

/** Lines up to this number have not been fetched. */
let unfetched;

const chat = new Chat(say, (on) => socket.send({ type: "reading", on }), details);
const socket = new LiveSocket(`/ws${location.pathname}`, {
  onOpen: () => chat.reportReading(),
  onMessage(message) {
    warn(message.type === "error" ? message.detail : "");
    if (message.type === "removed") chat.remove(message.numbers);
    if (message.type !== "chat") return;
    chat.hear(message.lines);
    // A full backlog may have left a gap behind it, also after a lost connection.
    if (message.lines.length === PAGE) offerEarlier(message.lines[0].number - 1);
  },
  onLost: () => lost.hidden && warn(gettext("Connection lost. Reconnecting…")),
});

earlier.addEventListener("click", async () => {
  const after = Math.max(0, unfetched - PAGE);
  const { body, error } = await request("GET", `?after=${after}&limit=${PAGE}`);
  if (error) return warn(error);
  chat.hear(body.results);
  chat.scrollTo(body.results[0]?.number);
  offerEarlier(after);
});

function offerEarlier(number) {
  unfetched = number;
  earlier.hidden = number === 0;
}

async function say(text) {
  const { body, error } = await request("POST", "", { text });
  if (!error) chat.hear([body]);
  return error ?? null;
}

async function remove({ number, player, text }) {
  const question = gettext("Remove this line for everyone? %(player)s: %(text)s");
  if (!confirm(fill(question, { player, text }))) return;
  const { error } = await request("DELETE", `${number}/`);
  if (error) return warn(error);
  chat.remove([number]);
  document.getElementById("chat-lines").focus();
}

function details(line) {
  return [
    h("time", { datetime: line.at }, times.format(new Date(line.at))),
    mayRemove !== undefined &&
      h("button", { class: "button quiet", onclick: () => remove(line) }, gettext("Remove")),
  ];
}

function warn(words) {
  lost.textContent = words;
  lost.hidden = !words;
}

async function request(method, path, sent) {
  try {
    const response = await fetch(`/api/v1${location.pathname}${path}`, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken },
      body: sent && JSON.stringify(sent),
      signal: AbortSignal.timeout(8000),
    });
    const body = response.status === 204 ? null : await response.json();
    return response.ok ? { body } : { error: body.detail };
  } catch {
    return { error: gettext("That was not sent. Try again.") };
  }
}

// A real table's page on a phone. What is typed or sent is kept in the browser until the server has
// it, and its `request_id` lets it be sent again safely. All of this works on plain HTTP.

import { offerTable, scoresFromPad } from "../site/js/score-pad.js";
import { askQuestions, playing } from "./score-form.js";

const INTERVAL = 3_000;
const TIMEOUT = 10_000;

const part = (id) => document.getElementById(id);
const address = location.pathname + location.search;
const storageKey = `real-table:${location.pathname}:${part("real-table").dataset.table}`;

/** `draft` and `unsent` are each a form's fields, as pairs. */
let kept = withStorage((storage) => JSON.parse(storage.getItem(storageKey))) ?? {};
let sending = false;

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // The browser forbids it, so it lasts as long as the page.
  }
}

function keep(changes) {
  kept = { ...kept, ...changes };
  withStorage((storage) =>
    kept.draft || kept.unsent
      ? storage.setItem(storageKey, JSON.stringify(kept))
      : storage.removeItem(storageKey),
  );
}

const keepDraft = () => keep({ draft: [...new FormData(part("scores"))] });

function restoreDraft() {
  const form = part("scores");
  if (!form || !kept.draft) return;
  const draft = new Map(kept.draft);
  if (draft.get("lineup") !== form.elements.lineup.value) return keep({ draft: null });
  for (const field of form.querySelectorAll("input:not([type=hidden]), select")) {
    if (field.type === "checkbox") field.checked = draft.has(field.name);
    else field.value = draft.get(field.name) ?? "";
    if (field.checked) field.closest("details")?.setAttribute("open", "");
  }
  form.closest("details")?.setAttribute("open", "");
  askQuestions();
}

function takeFromPad() {
  const [form, results] = [part("scores"), scoresFromPad()];
  if (!form || results?.length !== playing(form).length) return;
  playing(form).forEach(({ score, place }, seat) => {
    [score.value, place.value] = results[seat];
  });
  askQuestions();
  keepDraft();
  restoreDraft();
}

/** The page that the server gave, or null if it is worth asking again. */
async function ask(options) {
  try {
    const response = await fetch(address, { ...options, signal: AbortSignal.timeout(TIMEOUT) });
    if (response.status >= 500 || response.status === 429) return null;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    // A hall's wifi may give its own sign-in page in place of ours.
    const main = page.querySelector("main.page");
    return main && { main, ok: response.ok };
  } catch {
    return null;
  }
}

function show({ main }) {
  const focused = document.activeElement.id;
  part("main").replaceChildren(...main.childNodes);
  askQuestions();
  restoreDraft();
  part(focused)?.focus();
}

async function send() {
  if (sending) return;
  const fields = kept.unsent;
  const body = new URLSearchParams(fields);
  body.set("csrfmiddlewaretoken", document.querySelector("[name=csrfmiddlewaretoken]").value);
  sending = true;
  const response = await ask({ method: "POST", body });
  sending = false;
  if (fields !== kept.unsent) return send();
  if (response) {
    keep(response.ok ? { unsent: null, draft: null } : { unsent: null });
    show(response);
    part("title")?.focus();
  } else if (part("unsent").hidden) {
    part("unsent").hidden = false;
    part("unsent").focus();
  }
}

/** Shows what others have sent, but never while someone here is typing. */
async function refresh() {
  const busy = () =>
    document.hidden || kept.unsent || document.activeElement.matches("input, select");
  const seen = part("real-table")?.dataset.seen;
  if (!seen || busy()) return;
  const response = await ask({ headers: { "X-Seen": seen } });
  if (response?.ok && !busy() && seen === part("real-table")?.dataset.seen) show(response);
}

document.addEventListener("input", ({ target }) => target.form?.id === "scores" && keepDraft());

document.addEventListener("submit", (event) => {
  if (!event.target.closest("#real-table")) return;
  event.preventDefault();
  const { name, value } = event.submitter;
  keep({ unsent: [...new FormData(event.target), [name, value]] });
  send();
});

document.addEventListener("click", ({ target }) => {
  if (target.id !== "pad") return;
  const names = playing(part("scores")).map(({ score }) => score.labels[0].textContent);
  target.hash = offerTable(address, part("title").textContent, names);
});

const tick = () => (kept.unsent ? send() : refresh());
addEventListener("online", tick);
setInterval(tick, INTERVAL);
restoreDraft();
takeFromPad();
if (kept.unsent) send();

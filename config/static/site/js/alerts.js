// On every page of a signed-in player: the counts in the masthead, a toast, the title and a chime.

import { Attention } from "./attention.js";
import { chime, tune } from "./chime.js";
import { h, render } from "./dom.js";
import { LiveSocket } from "./socket.js";
import { markTitle } from "./title.js";

const READING_TIME = 8_000;
const GLANCE = 3_000;
const box = document.getElementById("alerts");
const banner = document.querySelector(".site-banner");
let bannerShown = null;
let known = null;
let toast = null;
let timer;

const socket = new LiveSocket("/ws/alerts/", {
  onMessage: (message) => message.type === "alerts" && show(message),
  onWake: () => {
    markTitle({ news: "" });
    linger();
  },
});
const attention = new Attention(() => socket.send({ type: "here" }));

function show(state) {
  const news = known && newsIn(state, known);
  known = { ...state, newest: Math.max(known?.newest ?? 0, state.notice?.id ?? 0) };
  count("turns", state.turns.length);
  count("elsewhere", state.turns.filter((turn) => !isHere(turn)).length);
  count("unread", state.unread);
  const { inbox, unread } = box.dataset;
  const label = state.unread ? unread.replace("#", state.unread) : inbox;
  document.querySelector(".bell")?.setAttribute("aria-label", label);
  markTitle({ count: state.turns.filter((turn) => !isHere(turn)).length + state.unread });
  const posted = showBanner(state.banner);
  const standing = [...state.turns, state.notice, state.banner && banner];
  if (news) announce(news, state.sound);
  else if (toast && !standing.some((each) => each?.id === toast.id)) dismiss();
  if (posted && toast?.kind !== "clock") announce(posted, state.sound);
  attention.note();
}

/** Beside a board it may be out of sight, so there a new banner is also news. */
function showBanner(html) {
  if (!banner || html === bannerShown) return null;
  const before = banner.textContent;
  bannerShown = html;
  banner.innerHTML = html; // The server's own rendering of its Markdown.
  banner.hidden = !html;
  if (!html || banner.textContent === before || !banner.closest(".match")) return null;
  return { id: banner.id, kind: "notice", text: banner.textContent.trim(), url: `#${banner.id}` };
}

function newsIn({ turns, notice }, before) {
  const isNew = (turn) =>
    !before.turns.some(
      ({ id, kind }) => id === turn.id && (kind === turn.kind || kind === "clock"),
    );
  return turns.find(isNew) ?? (notice?.id > before.newest ? notice : null);
}

function announce(news, sound) {
  if (sound) chime(news.kind);
  if (document.hidden) markTitle({ news: news.text.replace(/\.$/, "") });
  // A match's own page says when it is your turn.
  const silent = news.kind === "turn" && isHere(news);
  if (silent && toast && toast.id === banner?.id) return;
  toast = news;
  render(box, !silent && drawToast(news));
  linger();
}

/** A toast waits for a hidden tab's reader, and for one who has reached for it. */
function linger() {
  clearTimeout(timer);
  if (!toast || document.hidden) return;
  // On a phone it covers this match's own clock.
  const time = isHere(toast) ? GLANCE : READING_TIME;
  timer = setTimeout(() => (box.matches(":hover, :focus-within") ? linger() : dismiss()), time);
}

function dismiss() {
  toast = null;
  render(box);
  markTitle({ news: "" });
}

function count(what, number) {
  for (const badge of document.querySelectorAll(`[data-count=${what}]`)) {
    badge.textContent = number || "";
  }
}

const isHere = ({ url }) => url === location.pathname;

const drawToast = (alert) =>
  h(
    "div",
    { class: "alert", "data-kind": alert.kind, key: `${alert.kind}${alert.id}` },
    alert.kind === "clock" && isHere(alert)
      ? h("span", null, alert.text)
      : h("a", { href: alert.url }, alert.text),
    h("button", { "aria-label": box.dataset.dismiss, onclick: dismiss }, "×"),
  );

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-chime]")) chime("turn");
  else if (known?.sound) tune();
});

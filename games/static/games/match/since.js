// What has happened since the reader's last move: whatever the board did not report back then.

import { h, render } from "../../site/js/dom.js";

const panel = document.getElementById("since");
const stored = document.getElementById("last-seen");
const AWAY_AFTER = 120_000;

let past = stored && JSON.parse(stored.textContent);
let recalling = false;
let wanted = Boolean(past);
let known = null;
let latest = { log: [], news: [] };
let turn = null;
let playing = false;
let hiddenAt = 0;

/** Before its first envelope, the board is given the view that the reader saw last. */
export function recall(board, envelope) {
  if (!past) return;
  recalling = true;
  board.update({ ...envelope, ...past, status: "playing", legal: [], optional: [], ending: null });
  recalling = false;
  past = null;
}

/** Takes each report of the board. It is true for one that is of the past, and is not to be shown. */
export function noteReport(envelope, { log, news }) {
  if (!panel) return false;
  const moved = turn !== null && envelope.turn !== turn;
  if (!known || moved) {
    known = { log: new Set(log.map(({ key }) => key)), news: new Set(news.map(([key]) => key)) };
  }
  if (moved) wanted = false;
  [latest, turn, playing] = [{ log, news }, envelope.turn, envelope.status === "playing"];
  if (!recalling) draw();
  return recalling;
}

function draw() {
  const entries = wanted && playing ? unseen() : [];
  panel.hidden = entries.length === 0;
  const item = ({ key, content }) => h("li", { key }, content);
  render(panel.querySelector("ol"), entries.map(item));
}

/** A log has only what is settled. Within a round, the news for a screen reader says more. */
function unseen() {
  const logged = latest.log.filter(({ key, heading }) => !heading && !known.log.has(key));
  if (logged.length > 0) return logged.reverse();
  const news = latest.news.filter(([key]) => !known.news.has(key));
  return news.map(([key, content]) => ({ key, content }));
}

panel?.querySelector("button").addEventListener("click", () => {
  wanted = false;
  draw();
  document.getElementById("status").focus({ preventScroll: true });
});

// A phone keeps a page open for days.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) {
    hiddenAt = Date.now();
  } else if (known && hiddenAt && Date.now() - hiddenAt > AWAY_AFTER) {
    wanted = true;
    draw();
  }
});

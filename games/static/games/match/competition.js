// The parts of a match page that the server words: when a move is due, and what a result changed.

import { capOwnClock } from "./clocks.js";

const RETRY = 5_000;

/** Returns a function that fetches the element's content again, if its `state` has changed. */
function refreshing(element, onLoad = () => {}) {
  let shown;
  const refresh = async (state) => {
    if (!element || state === shown) return;
    shown = state;
    const response = await fetch(element.dataset.url + location.search).catch(() => null);
    const html = response?.ok && (await response.text());
    if (shown !== state) return;
    if (html) {
      element.innerHTML = html;
      element.hidden = false;
      onLoad();
    } else if (!response || response.status >= 500) {
      shown = undefined;
      setTimeout(() => shown === undefined && refresh(state), RETRY);
    }
  };
  refresh.assume = (state) => {
    shown = state;
  };
  return refresh;
}

const due = document.getElementById("due");
const refreshDue = refreshing(due, capClock);
const refreshEffect = refreshing(document.getElementById("standings-effect"));
let before = null;
let gifts = 0;

function capClock() {
  const { secondsToEnd } = due.firstElementChild.dataset;
  capOwnClock(secondsToEnd ? Number(secondsToEnd) : Number.POSITIVE_INFINITY);
}

export function followCompetition({ status, paused, sealed, voided, seat, turn, ...envelope }) {
  const left = envelope.clocks?.[seat]?.remaining;
  // Time that comes without a move is an organiser's, and may have moved the deadline too.
  if (before?.turn === turn && left > before.left + 1) gifts += 1;
  const waits = "overDays" in due.dataset && envelope.legal.length > 0;
  const state = [status === "playing", paused, waits, gifts].join();
  if (!before && waits === "waits" in due.firstElementChild.dataset) refreshDue.assume(state);
  before = { turn, left };
  refreshDue(state);
  if (status === "finished") refreshEffect([sealed, voided].join());
}

capClock();

// The server says what each clock reads, and decides when one runs out. This only counts down.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { say } from "./announcer.js";

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
const LOW = 30;

let clocks = null;
let readAt = 0;
let endsAt = Infinity;

/** The reader's running clock shows no more than is left of the round or season. */
export function capOwnClock(seconds) {
  endsAt = Date.now() + seconds * 1000;
}

export function showClocks({ clocks: told, seat, seats, status, paused, may_return, legal }) {
  [clocks, readAt] = [status === "playing" ? told : null, performance.now()];
  const own = document.getElementById("own-clock");
  own.hidden = !clocks || seat === null || seats[seat].stand_in;
  own.dataset.clock = seat;
  document.getElementById("paused").hidden = !(clocks && paused);
  document.getElementById("come-back").hidden = !may_return;
  const next = document.getElementById("next-match");
  if (next) next.hidden = seat === null || legal.length > 0 || status === "open";
  tick();
}

/** An empty element, which `tick` fills. */
export const clockOf = ({ seat, bot, stand_in }) =>
  clocks && !bot && !stand_in && h("span", { class: "clock", role: "timer", "data-clock": seat });

export function tick() {
  for (const face of document.querySelectorAll("[data-clock]")) {
    const clock = clocks?.[face.dataset.clock];
    if (!clock) continue;
    const spent = clock.running ? (performance.now() - readAt) / 1000 : 0;
    const most = face.id === "own-clock" ? (endsAt - Date.now()) / 1000 : Infinity;
    const left = Math.max(0, Math.min(clock.remaining - spent, most));
    if (face.textContent !== inWords(left)) face.textContent = inWords(left);
    face.classList.toggle("running", clock.running);
    const low = clock.running && left < LOW;
    if (low && face.id === "own-clock" && !face.hidden && !face.classList.contains("low")) {
      say(fill(gettext("Your clock is low: %(time)s."), { time: inWords(left) }));
    }
    face.classList.toggle("low", low);
  }
}

function inWords(left) {
  const whole = Math.ceil(left);
  const count = (unit, within = Infinity) => Math.floor((whole % within) / unit);
  if (whole >= DAY) return fill(gettext("%(d)s d %(h)s h"), { d: count(DAY), h: count(HOUR, DAY) });
  if (whole >= 10 * HOUR) return fill(gettext("%(h)s h"), { h: count(HOUR) });
  if (whole >= HOUR)
    return fill(gettext("%(h)s h %(m)s min"), { h: count(HOUR), m: count(MINUTE, HOUR) });
  return `${count(MINUTE)}:${String(count(1, MINUTE)).padStart(2, "0")}`;
}

setInterval(tick, 250);

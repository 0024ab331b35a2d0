// One tap, one action. After a tap on a button that sends a form, or on one inside
// `data-single-taps`, the second half of a double tap does nothing, whatever is under the finger by
// then. A button that is meant to be tapped again at once has `data-repeats`.

import { isDoubleTap } from "./double-tap.js";

const GUARDED = "[data-single-taps] button, form[method=post] :is(button, [type=submit])";
const LAST_TAP = "last-tap";

const timeOf = (event) => performance.timeOrigin + event.timeStamp;

let press = null;
// The next page can be on screen before the second touch lands.
let last = withStorage((storage) => JSON.parse(storage.getItem(LAST_TAP)));
withStorage((storage) => storage.removeItem(LAST_TAP));

function notePress(event) {
  press = { time: timeOf(event), pointerType: event.pointerType };
}

function judgeClick(event) {
  const pressed = press;
  press = null;
  if (!pressed || event.detail === 0) return; // A key, a screen reader or a script.
  const control = event.target.closest(GUARDED);
  const place = { x: event.clientX, y: event.clientY };
  if (isDoubleTap(last, { ...pressed, ...place, control, clickCount: event.detail })) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const time = timeOf(event);
  last = control && { ...place, time, control, repeats: control.hasAttribute("data-repeats") };
  if (control?.form) {
    withStorage((storage) => storage.setItem(LAST_TAP, JSON.stringify({ ...place, time })));
  }
}

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // The browser forbids it.
  }
}

addEventListener("pointerdown", notePress, { capture: true });
addEventListener("click", judgeClick, { capture: true });

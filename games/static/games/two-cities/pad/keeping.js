// The pad outlives the page twice over: in the address, and with its past in local storage.

import { START, blank, nextGap, read, write } from "./pad.js";

const KEY = "two-cities-pad";
const MOST_UNDONE = 200;

/** A link wins over what was kept here, which is then one undo away. */
export function restore(usualSeats) {
  const steps = kept();
  const fragment = location.hash.slice(1);
  const linked = read(fragment);
  if (linked && (steps.length === 0 || write(linked) !== write(steps.at(-1).pad))) {
    steps.push({ pad: linked, at: nextGap(linked, START) ?? START });
  }
  const now = steps.pop() ?? { pad: blank(usualSeats), at: START };
  return { ...now, past: steps, damaged: !linked && fragment.includes("=") };
}

export function keep({ pad, at, past }) {
  const steps = [...past.slice(-MOST_UNDONE), { pad, at }];
  const text = JSON.stringify(steps.map((step) => ({ ...step, pad: write(step.pad) })));
  // Storage may be forbidden, and a browser limits how often the address changes.
  attempt(() => localStorage.setItem(KEY, text));
  attempt(() => history.replaceState(null, "", linkTo(pad)));
}

export const linkTo = (pad) => new URL(`#${write(pad)}`, location).href;

function kept() {
  const steps = attempt(() =>
    JSON.parse(localStorage.getItem(KEY)).map(({ pad, at }) => ({ pad: read(pad), at })),
  );
  return steps?.filter((step) => step.pad) ?? [];
}

function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

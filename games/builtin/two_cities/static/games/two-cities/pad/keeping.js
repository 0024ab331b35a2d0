// The pad outlives the page twice over: in the address, and with its past in local storage.

import { START, blank, isUnbuilt, nextGap, read, write } from "./pad.js";
import { PadStore, attempt, newPad } from "./store.js";

export const store = new PadStore(() => localStorage, { read, write });

/** The pad that this tab had, or the link's, or else one's latest. A link never replaces a pad. */
export function restore(usualSeats) {
  const fragment = location.hash.slice(1);
  const linked = read(fragment);
  const recent = store.recent();
  const own = recent.find(({ shared }) => !shared);
  const id = linked
    ? recent.find(({ pad }) => write(pad) === write(linked))?.id
    : (own ?? recent[0])?.id;
  const fresh = linked
    ? newPad(linked, nextGap(linked, START) ?? START, { shared: true, before: own?.id })
    : newPad(blank(usualSeats), START);
  // This tab's address is out of date if another tab has changed its pad since.
  const had = history.state?.fragment === fragment && history.state.id;
  const opened = had ? (store.load(had) ?? { ...fresh, id: had, shared: history.state.shared }) : null;
  return { ...(opened ?? store.load(id) ?? fresh), damaged: !linked && fragment.includes("=") };
}

/** False if the browser would not store it. A pad that nobody has written on is not stored. */
export function keep({ id, pad, at, past, future, changed, shared, before }) {
  const used = past.length + future.length > 0 || pad.names.some(Boolean);
  const wanted = used || !pad.cities.every(isUnbuilt) || store.load(id);
  return !wanted || store.save({ id, pad, at, past, future, changed, shared, before });
}

export function showInAddress({ id, pad, shared }) {
  // A browser limits how often the address changes.
  attempt(() => history.replaceState({ id, shared, fragment: write(pad) }, "", linkTo(pad)));
}

export const linkTo = (pad) => new URL(`#${write(pad)}`, location).href;

// The pads that this browser keeps. Each has its own key, so saving one never touches another.
//
// A saved pad is a timeline (see steps.js) with an `id`, the time that it last `changed`, and
// whether it came from a `shared` link.

import { begin, mapPads } from "./steps.js";

/** Of one's own, and as many again from links, so that links never push out one's own. */
export const MOST_PADS = 20;

const PREFIX = "two-cities-pad:";
/** Version 0.1.0 kept one list of steps. */
const SINGLE_PAD = "two-cities-pad";

export class PadStore {
  #storage;
  #read;
  #write;
  #seen = new Map();

  /** `storage()` gives local storage, or throws. `read` and `write` turn a pad from and to text. */
  constructor(storage, { read, write }) {
    this.#storage = storage;
    this.#read = read;
    this.#write = write;
    attempt(() => this.#importSinglePad());
  }

  load(id) {
    const text = this.#text(id);
    this.#seen.set(id, text);
    return this.#parse(id, text);
  }

  /** The pad as another tab has saved it since this one loaded or saved it, or else null. */
  loadIfChanged(id) {
    return this.#text(id) === this.#seen.get(id) ? null : this.load(id);
  }

  /** Whether the browser took it. */
  save({ id, ...saved }) {
    const isNew = !this.#text(id);
    const text = JSON.stringify(mapPads(saved, this.#write));
    attempt(() => this.#storage().setItem(PREFIX + id, text));
    if (this.#text(id) !== text) return false;
    this.#seen.set(id, text);
    if (isNew) this.#dropOldest(saved.shared);
    return true;
  }

  /** The last to change comes first. They come without their past and future. */
  recent() {
    const storage = attempt(this.#storage);
    return Array.from({ length: storage?.length ?? 0 }, (_, index) => storage.key(index))
      .filter((key) => key?.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length))
      .map((id) => this.#parse(id, this.#text(id), { past: [], future: [] }))
      .filter(Boolean)
      .sort((a, b) => b.changed - a.changed);
  }

  #text(id) {
    return attempt(() => this.#storage().getItem(PREFIX + id));
  }

  #parse(id, text, overrides) {
    const saved = attempt(() => mapPads({ ...JSON.parse(text), ...overrides, id }, this.#read));
    if (!saved?.pad || !saved.at) return null;
    const readable = (steps) => steps.filter(({ pad, at }) => pad && at);
    return { ...saved, past: readable(saved.past), future: readable(saved.future) };
  }

  #dropOldest(shared) {
    const alike = this.recent().filter((saved) => saved.shared === shared);
    for (const { id } of alike.slice(MOST_PADS)) this.#storage().removeItem(PREFIX + id);
  }

  #importSinglePad() {
    const steps = (JSON.parse(this.#storage().getItem(SINGLE_PAD)) ?? [])
      .map(({ pad, at }) => ({ pad: this.#read(pad), at }))
      .filter(({ pad }) => pad);
    if (steps.length === 0) return;
    const { pad, at } = steps.pop();
    const saved = { ...newPad(pad, at), past: steps };
    if (this.save(saved)) this.#storage().removeItem(SINGLE_PAD);
  }
}

export const newPad = (pad, at, more) => ({
  ...begin(pad, at),
  id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
  changed: Date.now(),
  shared: false,
  ...more,
});

/** A browser may forbid storage or run out of it, and what it holds may be damaged. */
export function attempt(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

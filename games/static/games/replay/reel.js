// The views of a match, fetched a page at a time and ahead of need, so that scrubbing never waits.

import { fetchJson, RETRY_AFTER } from "./fetching.js";

const PAGE = 100;
const PAGES_AROUND = 5;

export class Reel {
  #address;
  #last;
  #listener;
  #pages = new Map();
  #wanted;
  #busy = false;

  /** The listener has `onPage()` and `onFailure(words)`. */
  constructor(address, last, listener) {
    [this.#address, this.#last, this.#listener] = [address, last, listener];
  }

  /** The frame if it is here. Either way, what lies around it is fetched. */
  seek(eyes, n) {
    this.#wanted = { eyes, page: Math.floor(n / PAGE) };
    this.#fill();
    return this.#pages.get(`${eyes} ${this.#wanted.page}`)?.[n % PAGE];
  }

  /** One request at a time, always for the missing page nearest to where the reader is by then. */
  async #fill() {
    const { eyes, page: here } = this.#wanted;
    const page = Array.from({ length: 2 * PAGES_AROUND + 1 }, (_, n) => here + n - PAGES_AROUND)
      .filter((each) => each >= 0 && each * PAGE <= this.#last)
      .sort((a, b) => Math.abs(a - here) - Math.abs(b - here))
      .find((each) => !this.#pages.has(`${eyes} ${each}`));
    if (this.#busy || page === undefined) return;

    const address = new URL(this.#address, location);
    for (const [name, value] of Object.entries({ eyes, offset: page * PAGE, limit: PAGE })) {
      address.searchParams.set(name, value);
    }
    this.#busy = true;
    const { results, detail } = await fetchJson(address);
    if (results) {
      this.#pages.set(`${eyes} ${page}`, results);
      this.#busy = false;
      this.#listener.onPage();
    } else {
      this.#listener.onFailure(detail);
      await new Promise((resolve) => setTimeout(resolve, RETRY_AFTER));
      this.#busy = false;
    }
    this.#fill();
  }
}

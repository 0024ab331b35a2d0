// Tells the server that somebody is using this page. A tab that is merely open does not count.

const AT_MOST_EVERY = 60_000;
const WANDERED_OFF_AFTER = 120_000;

export class Attention {
  #send;
  #usedAt = Date.now();
  #owed = false;
  #timer = null;

  /** `send()` reports, and says whether the report left. */
  constructor(send) {
    this.#send = send;
    for (const type of ["pointerdown", "pointermove", "keydown", "wheel"]) {
      addEventListener(type, () => this.#used(), { passive: true, capture: true });
    }
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#flush();
      else this.#used();
    });
  }

  /** Whatever the page shows now has been seen, if anyone is there. */
  note() {
    if (document.hidden || Date.now() - this.#usedAt > WANDERED_OFF_AFTER) return;
    this.#owed = true;
    if (this.#timer === null) this.#flush();
  }

  #used() {
    this.#usedAt = Date.now();
    this.note();
  }

  #flush() {
    clearTimeout(this.#timer);
    this.#timer = null;
    if (!this.#owed || !this.#send()) return;
    this.#owed = false;
    this.#timer = setTimeout(() => this.#flush(), AT_MOST_EVERY);
  }
}

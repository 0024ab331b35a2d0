// Asks the server's calculator about the latest pad, and goes on asking until it has answered.

import { SIDE, inPlay } from "./pad.js";

const PAUSE = 150;
const RETRY = 3_000;
const PATIENCE = 10_000;
const ROW = new RegExp(`.{${SIDE}}`, "g");

export class Scorer {
  /** The last to come, unless it was for another number of players. */
  answer = null;
  failing = false;
  #url;
  #changed;
  #question = null;
  #answered = null;
  #timer;

  constructor(url, changed) {
    [this.#url, this.#changed] = [url, changed];
    addEventListener("online", () => this.stale && this.#askIn(0));
  }

  get stale() {
    return this.#answered !== this.#question;
  }

  follow(pad) {
    const cities = inPlay(pad).map((city) => city.match(ROW).join("/"));
    const question = JSON.stringify({ cities, seats: pad.seats, explain: true });
    if (question === this.#question) return;
    if (this.answer?.seats.length !== pad.seats) this.answer = this.#answered = null;
    this.#question = question;
    this.#askIn(PAUSE);
  }

  #askIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), delay);
  }

  async #ask() {
    const body = this.#question;
    const answer = navigator.onLine ? await this.#fetch(body) : null;
    if (body !== this.#question) return;
    this.failing = !answer;
    if (answer) [this.answer, this.#answered] = [answer, body];
    else this.#askIn(RETRY);
    this.#changed();
  }

  async #fetch(body) {
    const headers = { "Content-Type": "application/json" };
    try {
      const signal = AbortSignal.timeout(PATIENCE);
      const response = await fetch(this.#url, { method: "POST", headers, body, signal });
      return response.ok ? await response.json() : null;
    } catch {
      return null;
    }
  }
}

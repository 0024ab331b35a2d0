// Shows each plan one cone at a time. The match may run on meanwhile; the board waits.

import { beside } from "./grid.js";

const PER_CONE = 1_400;
const AFTERWARDS = 2_600;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Reveal {
  #onChange;
  #view;
  #seen;
  #shown = null;
  #timer;

  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** What was revealed before the page loaded is not shown again. */
  follow(view) {
    this.#view = view;
    this.#seen ??= view.reveals.length;
    if (this.#shown === null && this.#seen < view.reveals.length) this.#begin();
  }

  skip() {
    clearTimeout(this.#timer);
    [this.#seen, this.#shown] = [this.#view.reveals.length, null];
    this.#onChange();
  }

  /** The table as it stood at this point of the reveal, or null when none is on. */
  get moment() {
    if (this.#shown === null) return null;
    const { city, reveals, cones } = this.#view;
    const [round, reveal] = [this.#seen + 1, reveals[this.#seen]];
    const before = city.filter((place) => place.round < round);
    const plan = reveal.plan.slice(0, this.#shown);
    const built = city.filter(({ kind, name }) => kind === "match" && plan.includes(name));
    return {
      round,
      reveal,
      plan,
      before,
      city: [...before, ...built],
      done: plan.length === reveal.plan.length,
      cones: reveal.cones.map(([x, y], number) => ({
        name: cones[number].name,
        spot: { x, y, trees: beside(before, { x, y }).length },
      })),
    };
  }

  get #cones() {
    return this.#view.reveals[this.#seen].cones.length;
  }

  /** With reduced motion it is all shown at once, and for as long. */
  #begin() {
    this.#shown = stillness.matches ? this.#cones : 0;
    this.#wait(stillness.matches ? this.#cones * PER_CONE + AFTERWARDS : PER_CONE);
  }

  #step() {
    if (this.#shown < this.#cones) {
      this.#wait(++this.#shown < this.#cones ? PER_CONE : AFTERWARDS);
    } else {
      [this.#seen, this.#shown] = [this.#seen + 1, null];
      this.follow(this.#view);
    }
    this.#onChange();
  }

  #wait(delay) {
    this.#timer = setTimeout(() => this.#step(), delay);
  }
}

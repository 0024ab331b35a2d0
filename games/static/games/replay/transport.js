// The buttons, keys and slider that move through a match, and its autoplay.

const BEAT = 900;

export class Transport {
  #timeline;
  #seek;
  #n = 0;
  #timer = null;
  #slider = document.getElementById("scrubber");
  #play = document.getElementById("play");

  /** `seek(n)` is asked to go to a position. */
  constructor(timeline, seek) {
    [this.#timeline, this.#seek] = [timeline, seek];
    this.#slider.max = this.#last;
    this.#slider.addEventListener("input", () => this.go(this.#slider.valueAsNumber));
    this.#play.addEventListener("click", () => this.#toggle());
    for (const button of document.querySelectorAll("[data-step]")) {
      button.addEventListener("click", () => this.go(this.#target(button.dataset.step)));
    }
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  get #last() {
    return this.#timeline.length - 1;
  }

  /** By the reader's own hand, which ends any autoplay. */
  go(n) {
    this.pause();
    this.#seek(n);
  }

  follow(n, words) {
    this.#slider.value = this.#n = n;
    this.#slider.setAttribute("aria-valuetext", words);
    for (const button of document.querySelectorAll("[data-step]")) {
      button.setAttribute("aria-disabled", this.#target(button.dataset.step) === n);
    }
    if (n === this.#last) this.pause();
  }

  get playing() {
    return this.#timer !== null;
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = null;
    this.#play.setAttribute("aria-pressed", false);
  }

  #toggle() {
    if (this.playing) return this.pause();
    this.#timer = setInterval(() => this.#seek(this.#n + 1), BEAT);
    this.#play.setAttribute("aria-pressed", true);
    this.#seek(this.#n === this.#last ? 0 : this.#n + 1);
  }

  #target(step) {
    const [here, turns] = [this.#n, this.#timeline.filter((point) => point.ends_turn)];
    return {
      first: 0,
      "previous-turn": turns.findLast(({ n }) => n < here)?.n ?? 0,
      previous: Math.max(0, here - 1),
      next: Math.min(this.#last, here + 1),
      "next-turn": turns.find(({ n }) => n > here)?.n ?? this.#last,
      last: this.#last,
    }[step];
  }

  #key(event) {
    const { key, shiftKey, ctrlKey, metaKey, altKey, target } = event;
    if (ctrlKey || metaKey || altKey || event.defaultPrevented) return;
    if (target.closest("select, dialog, input:not(#scrubber)")) return;
    const step = {
      Home: "first",
      End: "last",
      ArrowLeft: shiftKey ? "previous-turn" : "previous",
      ArrowRight: shiftKey ? "next-turn" : "next",
    }[key];
    if (step) this.go(this.#target(step));
    else if (key === " " && !target.closest("button, a, summary")) this.#toggle();
    else return;
    event.preventDefault();
  }
}

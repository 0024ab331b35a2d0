// The guide of a first match. A game's `guide.js` exports `STEPS`, by name and most urgent first:
//
//   when(scene)  whether it fits what the board shows just now
//   text         one sentence, or a function of the scene that makes one
//   at           optional: a selector for what it is about, or a function that makes one
//   note         optional: true if it asks for nothing but to be read
//
// The first step that fits is shown. It is over once the reader has moved and it no longer fits.
// A note is over with any move, or with Next. The browser remembers which are over.

const part = (id) => document.getElementById(id);
const [words, next, off, on] = ["guide-words", "guide-next", "guide-off", "guide-on"].map(part);

export const loadGuide = async (strip) =>
  new Guide(strip, (await import(strip.dataset.guide)).STEPS);

class Guide {
  #strip;
  #steps;
  #key = `guide:${part("match").dataset.id}`;
  /** `shown` has the reader's turn at which each step that is not over was first on show. */
  #memory = { over: [], shown: {}, dismissed: false };
  #envelope;
  #scene;
  #current;

  constructor(strip, steps) {
    [this.#strip, this.#steps] = [strip, steps];
    withStorage((storage) => Object.assign(this.#memory, JSON.parse(storage.getItem(this.#key))));
    const onClick = (button, edit, ...heirs) =>
      button.addEventListener("click", () => {
        edit(this.#memory);
        part("hint-words").replaceChildren();
        this.#draw();
        // A button that has gone hands the keyboard's focus on.
        if (button.hidden) heirs.find((heir) => !heir.hidden)?.focus({ preventScroll: true });
      });
    onClick(next, () => this.#end(this.#current), part("hint"));
    onClick(off, (memory) => (memory.dismissed = true), on);
    onClick(on, (memory) => (memory.dismissed = false), next, off);
  }

  follow(envelope, scene) {
    [this.#envelope, this.#scene] = [envelope, scene];
    if (!this.#playing) return this.#draw();
    for (const [name, turn] of Object.entries(this.#memory.shown)) {
      const step = this.#steps[name];
      if (turn < envelope.turn && (!step || step.note || !step.when(scene))) this.#end(name);
    }
    this.#draw();
  }

  get #playing() {
    const { seat, seats, status } = this.#envelope;
    return status === "playing" && seat !== null && !seats[seat].stand_in;
  }

  #end(name) {
    this.#memory.over.push(name);
    delete this.#memory.shown[name];
  }

  #draw() {
    const { over, shown, dismissed } = this.#memory;
    const fits = (name) => !over.includes(name) && this.#steps[name].when(this.#scene);
    const guiding = this.#playing && !dismissed;
    this.#current = guiding ? Object.keys(this.#steps).find(fits) : undefined;
    const step = this.#steps[this.#current];
    // A note that had to make way may not have been read, so it gets another chance.
    for (const name of Object.keys(shown)) {
      if (name !== this.#current && this.#steps[name]?.note) delete shown[name];
    }
    if (step) shown[this.#current] ??= this.#envelope.turn;
    withStorage((storage) => storage.setItem(this.#key, JSON.stringify(this.#memory)));

    const made = (value) => (typeof value === "function" ? value(this.#scene) : value);
    const text = made(step?.text) ?? "";
    // Writing the same words again would have a screen reader repeat them.
    const isNew = words.textContent !== text;
    if (isNew) words.textContent = text;
    this.#strip.classList.toggle("guiding", guiding);
    next.hidden = !step?.note;
    off.hidden = !guiding;
    on.hidden = guiding || !this.#playing;
    const [subject] = pointAt(made(step?.at));
    // On a phone, this leaves the most room for the board with the words still in sight.
    if (isNew && subject && !(inSight(words) && inSight(subject))) this.#strip.scrollIntoView();
  }
}

function pointAt(selector) {
  const wanted = new Set(selector ? document.querySelectorAll(selector) : []);
  for (const element of [...document.querySelectorAll("[data-pointed-at]"), ...wanted]) {
    element.toggleAttribute("data-pointed-at", wanted.has(element));
  }
  return wanted;
}

/** Whether its foot is on the screen, and clear of whatever sticks to the screen's edge. */
function inSight(element) {
  const { left, width, bottom } = element.getBoundingClientRect();
  const found = document.elementFromPoint(left + width / 2, bottom - 4);
  if (!found) return false;
  const seeThrough = getComputedStyle(element).pointerEvents === "none";
  return seeThrough || element.contains(found) || found.contains(element);
}

/** A browser may refuse storage. The guide then begins again after a reload. */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

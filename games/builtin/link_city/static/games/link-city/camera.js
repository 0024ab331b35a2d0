// Pan and zoom. The map fits itself to the city until the player moves it.

import { boundsOf } from "./grid.js";

const CELL = 100; // As drawn, in pixels. The sizes below are a cell's on the screen.
const [SMALLEST, TAPPABLE, READABLE, FITTED, LARGEST] = [20, 44, 56, 124, 200];
const SLOP = 6;
const EDGE = 48;
const PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const clamp = (low, value, high) => Math.max(low, Math.min(value, high));

export class Camera {
  #viewport;
  #world;
  #at = { x: 0, y: 0, size: CELL };
  #subject = null;
  #moved = false;
  #whole = false;
  #pointers = new Map();
  #travel = 0;
  #pressedButton = false;
  #pageTop = scrollY;

  constructor(viewport, world) {
    [this.#viewport, this.#world] = [viewport, world];
    new ResizeObserver(() => this.#settle()).observe(viewport);
    viewport.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#drag(event));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, ({ pointerId }) => this.#pointers.delete(pointerId));
    }
    // The click that ends a drag is no tap.
    const swallow = (event) => event.detail && this.#travel > SLOP && event.stopPropagation();
    viewport.addEventListener("click", swallow, { capture: true });
    viewport.addEventListener("click", (event) => this.#tap(event));
    viewport.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    viewport.addEventListener("keydown", (event) => this.#key(event));
    world.addEventListener("focusin", ({ target }) => this.#follow(target));
    addEventListener("scroll", () => (this.#pageTop = scrollY));
  }

  /** Where not all `cells` fit at a readable size, it stays near `focus`; with none, it shrinks. */
  frame(cells, focus) {
    const subject = { ...boundsOf(cells), focus: focus.length > 0 ? boundsOf(focus) : null };
    if (JSON.stringify(subject) === JSON.stringify(this.#subject)) return;
    [this.#subject, this.#whole] = [subject, false];
    this.#settle();
  }

  fit() {
    [this.#moved, this.#whole] = [false, true];
    this.#settle();
  }

  lookAt({ x, y }) {
    this.#show({ x, y, size: Math.max(this.#at.size, READABLE) }, true);
  }

  /** The point that stays put is measured from the middle of the map. */
  zoom(factor, [dx, dy] = [0, 0]) {
    const { x, y, size } = this.#at;
    const next = clamp(SMALLEST, size * factor, LARGEST);
    const shift = 1 / size - 1 / next;
    this.#steer({ x: x + dx * shift, y: y + dy * shift, size: next });
  }

  #pan(dx, dy) {
    const { x, y, size } = this.#at;
    this.#steer({ x: x - dx / size, y: y - dy / size, size });
  }

  #steer(at) {
    this.#moved = true;
    this.#show(this.#overTheCity(at), false);
  }

  /** The city cannot be lost off the edge. */
  #overTheCity({ x, y, size }) {
    const { x: midX, y: midY, columns, rows } = this.#subject;
    const within = (value, middle, span) => clamp(middle - span / 2, value, middle + span / 2);
    return { x: within(x, midX, columns), y: within(y, midY, rows), size };
  }

  #settle() {
    const { clientWidth: width, clientHeight: height } = this.#viewport;
    if (this.#moved || !this.#subject || !height) return;
    const { x, y, columns, rows, focus } = this.#subject;
    const fitting = (box) => Math.min(width / (box.columns + 0.3), height / (box.rows + 0.3));
    const least = focus && !this.#whole ? clamp(TAPPABLE, fitting(focus), READABLE) : SMALLEST;
    const size = clamp(least, fitting(this.#subject), FITTED);
    const towards = (wanted, middle, span, room) => {
      const slack = Math.max(0, (span + 0.3 - room / size) / 2);
      return clamp(middle - slack, wanted ?? middle, middle + slack);
    };
    const at = { x: towards(focus?.x, x, columns, width), y: towards(focus?.y, y, rows, height) };
    this.#show(this.#withFocusInSight({ ...at, size }), this.#world.style.transform !== "");
  }

  #show(at, gliding) {
    this.#at = at;
    this.#world.classList.toggle("gliding", gliding);
    const shift = `${-at.x * CELL}px, ${-at.y * CELL}px`;
    this.#world.style.transform = `scale(${at.size / CELL}) translate(${shift})`;
  }

  /** With no glide, so that the control is at once where the page has to show it. */
  #follow(focused) {
    if (!focused.matches(":focus-visible")) return;
    this.#show(this.#withFocusInSight(this.#at), false);
    // The browser has just scrolled the page to where the control was, perhaps far off the map.
    scrollTo(scrollX, this.#pageTop);
    focused.scrollIntoView({ block: "nearest" });
  }

  /** The same, unless that hides what the keyboard is on. Buttons and the score take the edges. */
  #withFocusInSight(at) {
    const focused = this.#world.querySelector(":focus-visible");
    if (!focused) return at;
    const [x, y] = [focused.offsetLeft, focused.offsetTop].map((edge) => edge / CELL + 0.5);
    const within = (cells, room) =>
      Math.abs(cells) * at.size <= room / 2 - Math.max(at.size / 2, EDGE);
    const { clientWidth, clientHeight } = this.#viewport;
    const inSight = within(x - at.x, clientWidth) && within(y - at.y, clientHeight);
    return inSight ? at : { x, y, size: at.size };
  }

  /** For those who cannot drag: where the city is too large to show, a tap moves it. */
  #tap({ detail, clientX, clientY }) {
    if (!detail || this.#pressedButton) return;
    const { clientWidth, clientHeight } = this.#viewport;
    const { columns, rows } = this.#subject;
    const { x, y, size } = this.#at;
    if (columns * size <= clientWidth && rows * size <= clientHeight) return;
    const [dx, dy] = this.#fromMiddle(clientX, clientY);
    this.#show(this.#overTheCity({ x: x + dx / size, y: y + dy / size, size }), true);
  }

  #fromMiddle(x, y) {
    const { left, top, width, height } = this.#viewport.getBoundingClientRect();
    return [x - left - width / 2, y - top - height / 2];
  }

  #press({ target, pointerId, button, clientX, clientY }) {
    if (button !== 0) return;
    if (this.#pointers.size === 0) this.#travel = 0;
    this.#pressedButton = Boolean(target.closest("button"));
    this.#pointers.set(pointerId, { x: clientX, y: clientY });
  }

  #drag({ pointerId, clientX: x, clientY: y }) {
    const last = this.#pointers.get(pointerId);
    if (!last) return;
    this.#travel = Math.max(this.#travel, Math.hypot(x - last.x, y - last.y));
    if (this.#travel <= SLOP) return;
    this.#pointers.set(pointerId, { x, y });
    const other = [...this.#pointers].find(([id]) => id !== pointerId)?.[1];
    if (!other) return this.#pan(x - last.x, y - last.y);
    const gap = (point) => Math.hypot(point.x - other.x, point.y - other.y) || 1;
    this.#pan((x - last.x) / 2, (y - last.y) / 2);
    this.zoom(gap({ x, y }) / gap(last), this.#fromMiddle((x + other.x) / 2, (y + other.y) / 2));
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a touchpad comes as small turns of the wheel, with the control key.
    const factor = Math.exp(-pixels / (event.ctrlKey ? 100 : 500));
    this.zoom(factor, this.#fromMiddle(event.clientX, event.clientY));
  }

  #key(event) {
    const { key, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey) return;
    if (key in PANS) this.#pan(...PANS[key].map((way) => way * 60));
    else if (key === "+" || key === "=") this.zoom(1.25);
    else if (key === "-") this.zoom(0.8);
    else if (key === "0") this.fit();
    else return;
    event.preventDefault();
  }
}

// The score pad's page: what a tap or a key does.

import { h, render } from "../../../site/js/dom.js";
import { fill, gettext } from "../../../site/js/i18n.js";
import { waitingTable } from "../../../site/js/score-pad.js";
import { keep, linkTo, restore, showInAddress, store } from "./keeping.js";
import * as pads from "./pad.js";
import { drawRecent } from "./recent.js";
import { drawResults } from "./results.js";
import { Scorer } from "./scorer.js";
import { cellName, drawSheet, fullCity } from "./sheet.js";
import * as steps from "./steps.js";
import { newPad } from "./store.js";

const { CELLS, EMPTY, PALETTE, SIDE, START } = pads;
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -SIDE, ArrowDown: SIDE };

const part = (id) => document.getElementById(id);
const [players, sheet, share, link] = ["players", "sheet", "share", "link"].map(part);
const shareLabel = share.textContent;
const scorer = new Scorer(part("pad").dataset.calculator, answered);
const table = waitingTable();
let state;
let cameForScores;
let recent;
let stored = true;

const act = {
  goTo: (at) => update({ at }),

  /** Filling a gap moves on to the next. A correction stays put, to be seen. */
  lay(tile) {
    const { at } = state;
    if (!pads.mayLay(state.pad, at)) return say(fullCity());
    const pad = pads.withTile(state.pad, at, tile);
    const next = state.pad.cities[at.city][at.cell] === EMPTY ? pads.nextGap(pad, at) : at;
    change(pad, next ?? { city: at.city, cell: at.cell });
    const said = [cellName(pad, at)];
    if (!next) said.push(gettext("Every city is complete"));
    else if (next.city !== at.city) said.push(pads.cityName(pad, next.city));
    say(said.join(". "));
  },

  /** On an empty cell it steps back first, as in text. */
  erase() {
    const { pad, at } = state;
    const from = at.city * CELLS + at.cell;
    const to = pad.cities[at.city][at.cell] === EMPTY ? Math.max(0, from - 1) : from;
    const there = { city: Math.floor(to / CELLS), cell: to % CELLS };
    change(pads.withTile(pad, there, EMPTY), there);
    say(cellName(state.pad, there));
  },

  undo() {
    if (state.past.length === 0) return state.before && act.openPad(state.before);
    update({ ...steps.undo(state), changed: Date.now() });
    say(cellName(state.pad, state.at));
  },

  redo() {
    if (state.future.length === 0) return;
    update({ ...steps.redo(state), changed: Date.now() });
    say(cellName(state.pad, state.at));
  },

  openPad(id) {
    const saved = store.load(id);
    if (!saved) return;
    switchTo(saved);
    say(gettext("Another pad is open. The last one is under Recent pads."));
    sheet.querySelector("[tabindex='0']").focus();
  },

  showScores() {
    part("scores").focus({ preventScroll: true });
    part("scores").scrollIntoView();
  },
};

const say = (text) => render(part("said"), text);

function change(pad, at) {
  const same = pads.write(pad) === pads.write(state.pad);
  update(same ? { at } : { ...steps.advance(state, pad, at), changed: Date.now() });
}

function switchTo(saved) {
  state = saved;
  update({ damaged: Boolean(saved.damaged) });
}

/** Takes up what another tab has written on this pad, so that nothing is saved over it. */
function catchUp() {
  const saved = store.loadIfChanged(state.id);
  if (!saved) return;
  state = saved;
  show();
}

function update(changes) {
  state = { ...state, damaged: false, ...changes };
  stored = keep(state);
  show();
}

function show() {
  [share.textContent, link.hidden] = [shareLabel, true];
  showInAddress(state);
  recent = store.recent();
  scorer.follow(state.pad);
  const inGrid = document.activeElement.closest(".pad-grid");
  draw();
  inGrid?.querySelector("[tabindex='0']").focus();
}

function draw() {
  const { pad, damaged } = state;
  players.elements.seats.value = pad.seats;
  render(part("names"), pad.names.slice(0, pad.seats).map(drawName));
  part("names")
    .querySelectorAll("input")
    .forEach((field, seat) => field.value === pad.names[seat] || (field.value = pad.names[seat]));
  render(sheet, drawSheet(state, scorer, act));
  // Old scores beside new tiles would mislead, for longer than the moment that an answer takes.
  render(part("results"), !scorer.failing && drawResults(pad, scorer.answer));
  part("results").setAttribute("aria-busy", scorer.stale);
  const lost = gettext("No connection. Carry on: your tiles are kept, and scores will follow.");
  const cut = gettext("That link is damaged or cut short. Ask for it again.");
  const unsaved = gettext("This browser cannot store the pad. Keep its link to open it again.");
  render(
    part("trouble"),
    scorer.failing && h("p", { class: "notice" }, lost),
    !stored && h("p", { class: "notice" }, unsaved),
  );
  render(part("report"), table?.seats === pad.seats && drawReport());
  render(part("origin"), state.shared && !table && drawOrigin());
  render(part("recent"), drawRecent(recent, state.id, act.openPad));
  render(part("damage"), damaged && h("p", { class: "notice error" }, cut));
}

function drawReport() {
  const ready = !scorer.stale && !pads.nextGap(state.pad, START);
  const words = ready
    ? gettext("Report these scores for %(table)s")
    : gettext("Once every city is complete and scored, you can report for %(table)s here.");
  const text = fill(words, { table: table.title });
  return ready
    ? h("a", { class: "button primary large", href: table.linkFor(scorer.answer.seats) }, text)
    : h("p", { class: "muted" }, text);
}

function drawOrigin() {
  const own = recent.find(({ shared }) => !shared);
  const onclick = () => act.openPad(own.id);
  return h(
    "div",
    { class: "notice row" },
    h("p", null, gettext("This pad came from a link. Changes stay in your copy of it.")),
    own && h("button", { class: "button", onclick }, gettext("Back to my pad")),
  );
}

function drawName(_name, seat) {
  const rename = ({ target }) => {
    const named = (pad) => ({ ...pad, names: pad.names.with(seat, target.value) });
    // Undoing a tile must not take back a name that was typed since.
    const follow = (pad) => (pad.names[seat] === state.pad.names[seat] ? named(pad) : pad);
    update({ ...steps.mapPads(state, follow), changed: Date.now() });
  };
  return h(
    "label",
    null,
    pads.defaultName(seat),
    h("input", { maxlength: pads.LONGEST_NAME, autocomplete: "off", oninput: rename }),
  );
}

function answered() {
  draw();
  if (cameForScores) act.showScores();
  cameForScores = false;
}

function open() {
  const linked = Boolean(location.hash);
  switchTo(restore(Number(players.querySelector("[checked]").value)));
  cameForScores = linked && !pads.nextGap(state.pad, START);
}

players.addEventListener("submit", (event) => event.preventDefault());
players.addEventListener("change", ({ target }) => {
  if (target.name !== "seats") return;
  const pad = { ...state.pad, seats: Number(target.value) };
  change(pad, pads.nextGap(pad, START) ?? START);
});

sheet.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const [letter, cell] = [key.toUpperCase(), state.at.cell + ARROWS[key]];
  if (event.ctrlKey || event.metaKey || event.altKey) {
    if (!["Y", "Z"].includes(letter) || event.altKey) return;
    if (letter === "Y" || event.shiftKey) act.redo();
    else act.undo();
  } else if ([...PALETTE].includes(letter)) act.lay(letter);
  else if (key === "Backspace" || key === "Delete") act.erase();
  else if (!(key in ARROWS && target.closest(".pad-grid"))) return;
  else if (cell >= 0 && cell < CELLS) act.goTo({ ...state.at, cell, chosen: true });
  event.preventDefault();
});

part("clear").addEventListener("click", () => {
  if (!state.pad.cities.every(pads.isUnbuilt)) {
    switchTo(newPad(pads.blank(state.pad.seats, state.pad.names), START, { before: state.id }));
  }
  say(gettext("The pad is clear. The last game is under Recent pads."));
  sheet.querySelector("[tabindex='0']").focus();
});

share.addEventListener("click", async () => {
  const url = linkTo(state.pad);
  [link.value, link.hidden] = [url, false];
  try {
    if (navigator.share) return await navigator.share({ title: document.title, url });
    await navigator.clipboard.writeText(url);
    say((share.textContent = gettext("Link copied")));
  } catch {
    // Plain HTTP can do neither. The link is selected, ready to be copied by hand.
    link.select();
  }
});

addEventListener("storage", () => {
  catchUp();
  recent = store.recent();
  draw();
});
// A tab that was asleep has heard of no change. These all come before anything is written.
for (const type of ["pageshow", "focus", "pointerdown", "keydown", "click", "beforeinput"]) {
  addEventListener(type, catchUp, { capture: true });
}
addEventListener("hashchange", () => location.hash.includes("=") && open());
open();

// The guided first match of Cities. See match/guide.js.

import { fill, gettext } from "../../site/js/i18n.js";
import { COLOURS } from "./spaces.js";

const choosing = ({ table }) => table.myMove && table.view.phase === "choose";
const taking = ({ table }) => table.myMove && table.view.phase === "take";
const takingFrom = (round) => (scene) => taking(scene) && scene.table.view.round >= round;
const selected = ({ table, choice }) => choice.slot && table.move(choice.slot);
const note = (when, text, at) => ({ note: true, when, text, at });

/** Leads the reader to a row that they have not tried. */
const row = (name, text) => ({
  when: (scene) => taking(scene) && scene.table.own.takes_left[name] > 0 && !selected(scene),
  text,
  at: `.shelf.${name}`,
});

/** While an item of this kind is in hand, and has somewhere to go. */
const holding = (isKind, text) => ({
  when: ({ table, choice }) => table.placing && choice.item && isKind(choice.item),
  text,
  at: ".my-city",
});

export const STEPS = {
  goal: note(
    ({ table }) => table.view.phase === "choose",
    gettext("You build your own city from this market, and the most points win."),
    ".market",
  ),
  start: {
    when: (scene) => choosing(scene) && !selected(scene),
    text: gettext("Tap a starting tile: coloured lots take buildings, the rest is park or water."),
    at: ".shelf.starting",
  },
  begin: {
    when: (scene) => choosing(scene) && selected(scene),
    text: gettext("Press Take, and your city begins with that tile."),
    at: ".dock .primary",
  },
  rows: note(
    taking,
    gettext("Each round you take one slot from each of four rows, in any order."),
    ".market",
  ),
  take: {
    when: (scene) => taking(scene) && selected(scene),
    text: gettext("Press Take: it is final, and nobody else can have that slot."),
    at: ".dock .primary",
  },
  lay: {
    when: ({ table, choice }) => table.tileInHand && !choice.spot,
    text: gettext("Tap a lit spot for the tile: your city can grow to three by three."),
    at: ".my-city",
  },
  rotate: {
    when: ({ table, choice }) => table.tileInHand && choice.spot,
    text: gettext("Rotate it to join park to park or water to water, then end your turn."),
    at: ".dock .button",
  },
  piece: holding(
    (item) => COLOURS.includes(item),
    gettext("Tap a lit lot: a piece needs its own colour, and stacks up to four high."),
  ),
  monument: holding(
    (item) => item === "monument",
    ({ table }) =>
      fill(
        gettext("A monument earns %(monument_points)s points, but uses up an empty lot."),
        table.content,
      ),
  ),
  wild: holding(
    (item) => item === "wild",
    gettext("Put the wild on an empty lot, which then takes any one colour."),
  ),
  feature: holding(
    (item) => ![...COLOURS, "monument", "wild"].includes(item),
    gettext("Tap a lit space: a feature goes on its own terrain, park or water."),
  ),
  noRoom: {
    when: ({ table }) => table.move({ type: "end" }) && table.view.held.length > 0,
    text: gettext("What fits nowhere is lost, so end your turn, and look for land next time."),
    at: ".dock .primary",
  },
  end: {
    when: ({ table }) => table.move({ type: "end" }) && table.view.current.row !== "tiles",
    text: gettext("End your turn, or use Undo to place things differently."),
    at: ".dock .button",
  },
  ring: note(
    ({ table }) => table.own.rings.some(Boolean),
    gettext("You met an objective, and the points of its ring are yours for good."),
    ".objectives",
  ),
  card: note(
    ({ table }) => table.own.cards.length > 0,
    gettext("Your card is counted at the end, so build more of what it asks for."),
    ".my-cards",
  ),
  area: note(
    ({ table }) => table.own.areas.some(({ points }) => points > 0),
    ({ table }) =>
      fill(gettext("Different features in one park or water area earn %(points)s."), {
        points: table.content.area_points.join(", "),
      }),
    ".my-city",
  ),
  tiles: row("tiles", gettext("Tap a slot in Tiles, to get more land to build on.")),
  pieces: row("pieces", gettext("Tap a slot in Pieces, with colours that match your lots.")),
  features: row("features", gettext("Tap a slot in Features, for your parks and water.")),
  cards: row("cards", gettext("Tap a slot in Cards: buildings score only through your cards.")),
  objectives: note(
    takingFrom(2),
    gettext("Race for these three objectives: the sooner you meet one, the more it pays."),
    ".objectives",
  ),
  gamble: note(
    takingFrom(2),
    gettext("The last slots are gambles, and the one with the star begins the next round."),
    ".shelf > :last-child",
  ),
  farewell: note(
    takingFrom(2),
    ({ table }) =>
      fill(
        gettext("The match ends after round %(rounds)s; Scoring and Hint are there to help."),
        table.view,
      ),
    "[data-opens=aid], #hint",
  ),
};

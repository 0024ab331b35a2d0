// The guided first match of Between Two Cities. See match/guide.js.

import { fill, gettext } from "../../site/js/i18n.js";

const picking = ({ table }) => table.view.phase === "pick" && table.envelope.legal.length > 0;
const placing = ({ table }) => table.view.phase === "place" && table.envelope.legal.length > 0;
const pickingFrom = (step) => (scene) => picking(scene) && scene.table.view.step >= step;
const mine = ({ table }) => table.myCities.map((city) => table.view.cities[city]);
const scored = (scene, category) => mine(scene).some(({ score }) => score[category] > 0);
const note = (when, text, at) => ({ note: true, when, text, at });

/** Told when one of the reader's cities first has points for it. `column` is its place in a sum. */
const scoring = (category, column, text) =>
  note((scene) => scored(scene, category), text, `.my-cities .breakdown li:nth-child(${column})`);

export const STEPS = {
  cities: note(
    ({ table }) => table.view.step === 0,
    gettext("You build these two cities, each together with one neighbour."),
    ".my-cities .city",
  ),
  goal: note(
    ({ table }) => table.view.step === 0,
    gettext("Only the lower of the two is your score, so keep them level."),
    ".my-cities .explain",
  ),
  pick: {
    when: (scene) => picking(scene) && scene.choice.picks.length < 2,
    text: gettext("Tap any two tiles in your hand: each city will get one of them."),
    at: ".hand .tiles.mine",
  },
  confirm: {
    when: (scene) => picking(scene) && scene.choice.picks.length === 2,
    text: gettext("Confirm your pick, and the rest of your hand goes to a neighbour."),
    at: ".hand .confirm",
  },
  hold: {
    when: (scene) => placing(scene) && !scene.choice.held && scene.table.own.owes.length === 2,
    text: gettext("Now all picks are shown: tap one of yours to see where it can go."),
    at: ".hand .tiles.mine",
  },
  other: {
    when: (scene) => placing(scene) && scene.table.own.owes.length === 1,
    text: gettext("Your other tile must go in your other city: tap a spot, and place it."),
    at: ".my-cities .front",
  },
  aim: {
    when: (scene) => placing(scene) && scene.choice.held && !scene.choice.spot,
    text: gettext("Tap a lit spot: its number is what the city would gain."),
    at: ".my-cities .plan:has(.spot)",
  },
  place: {
    when: (scene) =>
      placing(scene) && scene.choice.spot && scene.choice.held.owner === scene.table.me,
    text: gettext("Place the tile, and it stays there for good."),
    at: ".hand .confirm",
  },
  duplex: note(
    (scene) => picking(scene) && scene.table.view.round === 2,
    gettext("Round 2 is one turn of double tiles, which cannot be turned."),
    ".hand .tiles.mine",
  ),
  lastRound: note(
    (scene) => picking(scene) && scene.table.view.round === 3,
    gettext("This is the last round: hands pass the other way, and the cities fill up."),
    ".hand .tiles.mine",
  ),
  square: note(
    (scene) => placing(scene) && scene.table.view.step >= 1,
    gettext("Each tile must touch a side of another, and a city ends as four by four."),
    ".my-cities .plan",
  ),
  ghost: note(
    (scene) =>
      placing(scene) && scene.table.view.step >= 1 && scene.table.view.suggestions.length > 0,
    gettext("A faint tile is a partner’s idea; tap one of their tiles to offer yours."),
    ".my-cities .ghost, .hand .theirs",
  ),
  shops: scoring("shops", 1, gettext("Shops score in a straight line: 2, 5, 10, and 16 for four.")),
  factories: scoring(
    "factories",
    2,
    gettext("Factories earn 4 each in the city with most, 3 in the next, and else 2."),
  ),
  taverns: scoring(
    "taverns",
    3,
    gettext("Taverns score in sets of different kinds: 1, 4, 9, and 17 for all four."),
  ),
  offices: scoring(
    "offices",
    4,
    gettext("Offices earn 1, 3, 6, 10, 15, 21, and 1 more for each beside a tavern."),
  ),
  parks: scoring("parks", 5, gettext("Parks that touch earn 2, 8, 12, and then only 1 more each.")),
  houses: note(
    (scene) => mine(scene).some(({ pieces }) => pieces.some(({ tile }) => tile.includes("H"))),
    gettext("A house earns 1 per other type in its city, but just 1 beside a factory."),
    ".my-cities .breakdown li:nth-child(6)",
  ),
  lower: note(
    pickingFrom(2),
    ({ table }) =>
      fill(
        gettext("Your score is now %(score)s: tap a city’s total to see what earned it."),
        table.own,
      ),
    ".my-cities .explain",
  ),
  farewell: note(
    pickingFrom(4),
    gettext("The highest score wins, and Scoring and Hint are there if you need them."),
    "[data-opens=aid], #hint",
  ),
};

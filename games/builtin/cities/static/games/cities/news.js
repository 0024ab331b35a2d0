// What a screen reader is told as it happens. See match/announcer.js.

import { fill, gettext, ngettext } from "../../site/js/i18n.js";
import { reachingPhrase } from "./log.js";
import { windowOn } from "./plan.js";
import { isAt } from "./spaces.js";
import { address, itemPhrase, slotPhrase, spacePhrase, tilePhrase } from "./words.js";

export function newsOf(table, choice) {
  const { log, current, seats } = table.view;
  return [
    ...seats.map((_, seat) => beginning(table, seat)),
    ...log.slice(-2 * seats.length).flatMap((turn) => [taking(table, turn), ending(table, turn)]),
    current && taking(table, current),
    table.placing && holding(table, choice),
  ].filter(Boolean);
}

const beginning = ({ cities, nameOf }, seat) =>
  cities[seat].length > 0 && [
    `start ${seat}`,
    fill(gettext("%(player)s chose a starting tile."), { player: nameOf(seat) }),
  ];

const taking = (table, { number, seat, row, items }) => [
  `took ${number}`,
  fill(gettext("%(player)s took %(items)s."), {
    player: table.nameOf(seat),
    items: slotPhrase(table, row, items),
  }),
];

function ending(table, turn) {
  const { number, seat, discarded, reached } = turn;
  const points = table.view.seats[seat].score.total;
  const values = { player: table.nameOf(seat), points, items: itemPhrase(...discarded) };
  const score = ngettext(
    "%(player)s has %(points)s point.",
    "%(player)s has %(points)s points.",
    points,
  );
  const sentences = [
    ...changes(table, turn),
    discarded.length > 0 && fill(gettext("%(player)s discarded %(items)s."), values),
    ...reached.map((objective) => reachingPhrase(table, seat, objective)),
    fill(score, values),
  ];
  return [`ended ${number}`, sentences.filter(Boolean).join(" ")];
}

/** Each placement, undoing, discard and turn of the tile changes the key. */
function holding(table, { rotation }) {
  const { held, current } = table.view;
  const items = table.tileInHand ? tilePhrase(table.tileInHand, rotation) : itemPhrase(...held);
  const hand = items
    ? fill(gettext("In hand: %(items)s."), { items })
    : gettext("Nothing in hand.");
  return [`held ${current.number} ${items}`, [...changes(table, current), hand].join(" ")];
}

function changes({ cities }, { seat, cells }) {
  const window = windowOn(cities[seat]);
  return cities[seat]
    .filter((space) => cells.some((cell) => isAt(space, cell)))
    .map((space) =>
      fill(gettext("Row %(row)s, column %(column)s is now: %(space)s."), {
        ...address(space, window),
        space: spacePhrase(space),
      }),
    );
}

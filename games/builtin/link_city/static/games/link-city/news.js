// What a screen reader is told as it happens. See match/announcer.js.

import { fill, gettext } from "../../site/js/i18n.js";
import { beside } from "./grid.js";
import { outcomePhrase } from "./log.js";
import { pairsPhrase } from "./telling.js";
import {
  address,
  besidePhrase,
  CONES,
  namesPhrase,
  placeLabel,
  sentence,
  treesPhrase,
} from "./words.js";

/** While a reveal is on, what came after it waits. */
export function newsOf(scene) {
  const { table, moment } = scene;
  const { reveals } = table.view;
  const told = moment ? reveals.slice(0, moment.round - (moment.done ? 0 : 1)) : reveals;
  return [
    ...told.flatMap((reveal, index) => outcomes(table, reveal, index + 1)),
    ...additions(moment?.before ?? table.view.city),
    ...(moment ? [] : [...thisRound(table), ...pairings(scene)]),
  ];
}

const outcomes = ({ view }, reveal, round) =>
  reveal.cones.map((_, n) => [`outcome ${round} ${n}`, outcomePhrase(view, reveal, round, n)]);

const additions = (city) =>
  city
    .filter(({ kind }) => kind === "miss" || kind === "bonus")
    .map((place) => [
      `place ${place.x} ${place.y}`,
      fill(gettext("Built: %(place)s."), { place: placeLabel(place) }),
    ]);

function thisRound({ view, locations, nameOf }) {
  const { round, phase, city, cones, trees } = view;
  const cone = ({ name, spot }) =>
    spot && [
      `cone ${round} ${name} ${spot.x} ${spot.y}`,
      fill(gettext("%(cone)s: %(address)s, %(beside)s."), {
        cone: CONES[name],
        address: address(spot),
        beside: sentence(besidePhrase(beside(city, spot)), treesPhrase(spot.trees)),
      }),
    ];
  return [
    [`trees ${trees}`, fill(gettext("The city has %(trees)s."), { trees: treesPhrase(trees) })],
    phase !== "over" && [
      `mayor ${round}`,
      fill(gettext("%(mayor)s is mayor."), { mayor: nameOf(view.mayor) }),
    ],
    ...cones.map(cone),
    locations.length > 0 && [
      `locations ${locations}`,
      fill(gettext("The places: %(places)s."), { places: namesPhrase(locations) }),
    ],
  ].filter(Boolean);
}

/** Others' pencil marks change too often to be read out. They are in each cone's row. */
function pairings({ table, choice }) {
  const { view, nameOf } = table;
  const vote = ({ voted, pairing }, seat) =>
    voted && [
      `vote ${seat} ${pairing}`,
      fill(gettext("%(player)s votes for %(pairs)s."), {
        player: nameOf(seat),
        pairs: pairsPhrase(view, pairing),
      }),
    ];
  const pairs = table.pairs && pairsPhrase(view, choice.pairing);
  return [
    pairs && [`pairing ${pairs}`, fill(gettext("Your pairing: %(pairs)s."), { pairs })],
    ...view.guesses.map(vote),
  ].filter(Boolean);
}

// A move in words.

import { fill, gettext, listed } from "../../site/js/i18n.js";
import { beside } from "./grid.js";
import { address, besidePhrase, called, CONES, WAYS } from "./words.js";

const WORDS = {
  cone: gettext("%(cone)s: %(address)s, %(beside)s."),
  lift: gettext("%(cone)s: lift it."),
  flip: gettext("Turn %(location)s over to %(back)s."),
  plan: gettext("Plan %(pairs)s."),
  pencil: gettext("%(cone)s: try another place."),
  vote: gettext("Vote for %(pairs)s."),
  settle: gettext("Settle on %(pairs)s."),
  miss: gettext("Put %(location)s at %(address)s."),
  bonus: gettext("Put the Bonus tile %(beside)s, facing %(way)s."),
};

const ON = {
  blue: gettext("%(location)s on blue"),
  orange: gettext("%(location)s on orange"),
  yellow: gettext("%(location)s on yellow"),
  white: gettext("%(location)s on white"),
};

export function pairsPhrase({ cones }, pairing) {
  const pair = (name, number) => name && fill(ON[cones[number].name], { location: called(name) });
  return listed(pairing.map(pair).filter(Boolean));
}

export function tell(table, move) {
  const { city } = table.view;
  return fill(WORDS[move.type], {
    cone: CONES[move.cone],
    location: called(move.location),
    back: called(table.backOf(move.location)),
    pairs: pairsPhrase(table.view, move.pairing ?? []),
    way: WAYS[move.facing],
    ...("x" in move && { address: address(move), beside: besidePhrase(beside(city, move)) }),
  });
}

// What cones, directions and spots are called.

import { fill, gettext, listed, ngettext } from "../../site/js/i18n.js";

export const CONES = {
  blue: gettext("Blue cone"),
  orange: gettext("Orange cone"),
  yellow: gettext("Yellow cone"),
  white: gettext("White cone"),
};

export const WAYS = {
  north: gettext("north"),
  east: gettext("east"),
  south: gettext("south"),
  west: gettext("west"),
};

export const treesPhrase = (trees) =>
  fill(ngettext("%(trees)s tree", "%(trees)s trees", trees), { trees });

export const besidePhrase = (places) =>
  fill(gettext("beside %(places)s"), { places: listed(places.map(({ name }) => name)) });

/** Steps from City Hall, for those who cannot see the map. */
export function address({ x, y }) {
  const leg = (steps, way) => steps && `${Math.abs(steps)} ${WAYS[way]}`;
  const legs = [leg(x, x > 0 ? "east" : "west"), leg(y, y > 0 ? "south" : "north")];
  return legs.filter(Boolean).join(" ") || gettext("the centre");
}

export function placeLabel(place) {
  const kinds = {
    miss: gettext("a miss"),
    bonus: fill(gettext("a Bonus tile facing %(way)s"), { way: WAYS[place.facing] }),
  };
  return sentence(place.name, kinds[place.kind], address(place));
}

export const sentence = (...parts) => parts.filter(Boolean).join(", ");

export const matchesOf = ({ plan, guess }) => plan.filter((name, n) => name === guess[n]).length;

export function matchesPhrase(reveal) {
  const values = { matches: matchesOf(reveal), all: reveal.plan.length };
  return values.matches === values.all
    ? gettext("A perfect round!")
    : fill(gettext("%(matches)s of %(all)s matched."), values);
}

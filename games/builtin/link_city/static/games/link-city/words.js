// What places, cones, directions and spots are called.

import { fill, gettext, listed, ngettext, pgettext } from "../../site/js/i18n.js";

const { names } = JSON.parse(document.getElementById("content").textContent);

/** A place in the reader's language. A name from a host's own pack stays as it was written. */
export const called = (name) => (Object.hasOwn(names, name) ? names[name] : name);

export const namesPhrase = (places) => listed(places.map(called));

export const CONES = {
  blue: gettext("Blue cone"),
  orange: gettext("Orange cone"),
  yellow: gettext("Yellow cone"),
  white: gettext("White cone"),
};

export const LETTERS = {
  blue: pgettext("the blue cone’s letter", "B"),
  orange: pgettext("the orange cone’s letter", "O"),
  yellow: pgettext("the yellow cone’s letter", "Y"),
  white: pgettext("the white cone’s letter", "W"),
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
  fill(gettext("beside %(places)s"), { places: namesPhrase(places.map(({ name }) => name)) });

/** Steps from City Hall, for those who cannot see the map. */
export function address({ x, y }) {
  const leg = (steps, way) =>
    steps && fill(gettext("%(steps)s %(way)s"), { steps: Math.abs(steps), way: WAYS[way] });
  const legs = [leg(x, x > 0 ? "east" : "west"), leg(y, y > 0 ? "south" : "north")];
  return legs.filter(Boolean).join(" ") || gettext("the centre");
}

export function placeLabel(place) {
  const kinds = {
    miss: gettext("a miss"),
    bonus: fill(gettext("a Bonus tile facing %(way)s"), { way: WAYS[place.facing] }),
  };
  return sentence(called(place.name), kinds[place.kind], address(place));
}

export const sentence = (...parts) => parts.filter(Boolean).join(", ");

export const matchesOf = ({ plan, guess }) => plan.filter((name, n) => name === guess[n]).length;

export function matchesPhrase(reveal) {
  const values = { matches: matchesOf(reveal), all: reveal.plan.length };
  return values.matches === values.all
    ? gettext("A perfect round!")
    : fill(gettext("%(matches)s of %(all)s matched."), values);
}

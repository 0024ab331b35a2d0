// What tiles and cities are called.

import { fill, gettext, listed } from "../../site/js/i18n.js";
import { cellsOf, sizeOf } from "./tiles.js";

const BUILDINGS = {
  S: [gettext("Shop"), gettext("a shop")],
  F: [gettext("Factory"), gettext("a factory")],
  P: [gettext("Park"), gettext("a park")],
  O: [gettext("Office"), gettext("an office")],
  H: [gettext("House"), gettext("a house")],
  D: [gettext("Drink tavern"), gettext("a drink tavern")],
  E: [gettext("Food tavern"), gettext("a food tavern")],
  M: [gettext("Music tavern"), gettext("a music tavern")],
  B: [gettext("Bed tavern"), gettext("a bed tavern")],
};

/** As a label. It tells which way a duplex lies, for those who cannot see it. */
export function tileName(tile) {
  const [first, second] = cellsOf(tile).map(({ building }) => BUILDINGS[building][0]);
  if (!second) return first;
  const text =
    sizeOf(tile).h > 1
      ? gettext("%(first)s above %(second)s")
      : gettext("%(first)s left of %(second)s");
  return fill(text, { first, second });
}

/** Within a sentence. */
export const tilePhrase = (...tiles) =>
  listed(tiles.flatMap((tile) => cellsOf(tile)).map(({ building }) => BUILDINGS[building][1]));

export function cityName({ view, me, nameOf }, city) {
  const { builders } = view.cities[city];
  if (builders.length > 1) {
    const partner = builders.find((seat) => seat !== me);
    if (builders.includes(me))
      return fill(gettext("With %(partner)s"), { partner: nameOf(partner) });
    return listed(builders.map(nameOf));
  }
  const [owner] = builders;
  const isLeft = view.seats[owner].left === city;
  if (owner === me) return isLeft ? gettext("Your left city") : gettext("Your right city");
  const text = isLeft ? gettext("%(player)s’s left city") : gettext("%(player)s’s right city");
  return fill(text, { player: nameOf(owner) });
}

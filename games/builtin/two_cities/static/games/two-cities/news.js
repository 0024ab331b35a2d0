// What a screen reader is told as it happens. See match/announcer.js.

import { fill, gettext, listed } from "../../site/js/i18n.js";
import { reachOf } from "./cities.js";
import { Frame } from "./frame.js";
import { cityName, tileName, tilePhrase } from "./words.js";

export const newsOf = (table) => [...placements(table), ...hands(table), ...suggestions(table)];

/** Rows and columns are counted as the city's own spots and tiles count them. */
function whereIs(table, city, at) {
  const reach = table.myCities.includes(city) ? reachOf(table.view) : 0;
  const frame = new Frame(table.view.cities[city].pieces, reach);
  return { ...frame.address(at), city: cityName(table, city) };
}

function placements(table) {
  const text = gettext(
    "%(player)s built %(tile)s in “%(city)s”, row %(row)s, column %(column)s. It scores %(total)s.",
  );
  return table.view.cities.flatMap(({ pieces, score }, city) =>
    pieces
      .filter(({ step }) => step >= table.view.step - 1)
      .map((piece) => [
        `piece ${city} ${piece.x} ${piece.y}`,
        fill(text, {
          ...whereIs(table, city, piece),
          player: table.nameOf(piece.seat),
          tile: tilePhrase(piece.tile),
          total: score.total,
        }),
      ]),
  );
}

function hands({ view, nameOf }) {
  const { step, phase, hand, picked, seats } = view;
  const told = (key, text, seat, tiles = []) => [
    `${key} ${step} ${seat}`,
    fill(text, { player: seat !== null && nameOf(seat), tiles: listed(tiles.map(tileName)) }),
  ];
  if (phase === "place") {
    const text = gettext("%(player)s picked: %(tiles)s.");
    return seats.flatMap(({ to_place }, seat) =>
      to_place.length > 0 ? [told("shown", text, seat, to_place)] : [],
    );
  }
  const choosing = hand.length > 0 && picked.length === 0;
  return [
    ...(choosing ? [told("hand", gettext("Your hand: %(tiles)s."), null, hand)] : []),
    ...seats.flatMap(({ has_picked }, seat) =>
      has_picked ? [told("picked", gettext("%(player)s has picked."), seat)] : [],
    ),
  ];
}

function suggestions(table) {
  const text = gettext(
    "%(player)s suggests %(tile)s in “%(city)s”, row %(row)s, column %(column)s.",
  );
  return table.view.suggestions.map((each) => [
    `suggestion ${Object.values(each)}`,
    fill(text, {
      ...whereIs(table, each.city, each),
      player: table.nameOf(each.by),
      tile: tilePhrase(each.tile),
    }),
  ]);
}

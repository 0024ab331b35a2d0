// What is written on the pad, as a value that is never changed in place.

import { fill, gettext, listed } from "../../../site/js/i18n.js";

export const SIDE = 4;
export const CELLS = SIDE * SIDE;
export const EMPTY = ".";
export const PALETTE = "SFPOHDEMB";
export const LONGEST_NAME = 20;
export const START = { city: 0, cell: 0 };

const { builders } = JSON.parse(document.getElementById("pad-content").textContent);
const MOST = Math.max(...Object.values(builders).map((cities) => cities.length));
const UNBUILT = EMPTY.repeat(CELLS);
const CITY = new RegExp(`^[${PALETTE}${EMPTY}]{${CELLS}}$`);

const toMost = (items, filler) => Array.from({ length: MOST }, (_, n) => items[n] ?? filler);

/** It has room for the largest table, so that a slip on the number of players loses nothing. */
export const blank = (seats, names = []) => ({
  seats,
  names: toMost(names, ""),
  cities: toMost([], UNBUILT),
});

export const buildersOf = (pad) => builders[pad.seats];
export const inPlay = (pad) => pad.cities.slice(0, buildersOf(pad).length);
export const isUnbuilt = (city) => city === UNBUILT;
export const missing = (city) => city.split(EMPTY).length - 1;

export const withTile = (pad, { city, cell }, tile) => ({
  ...pad,
  cities: pad.cities.with(city, [...pad.cities[city]].with(cell, tile).join("")),
});

/** A tile is replaced only in a cell that was chosen, and not where the cursor came to rest. */
export const mayLay = (pad, { city, cell, chosen }) => chosen || pad.cities[city][cell] === EMPTY;

/** The next empty cell of this city, or else of the next city that has one. */
export function nextGap(pad, { city, cell }) {
  const cities = inPlay(pad);
  const ahead = cities[city].indexOf(EMPTY, cell);
  if (ahead >= 0) return { city, cell: ahead };
  return cities
    .map((_, step) => (city + step) % cities.length)
    .map((each) => ({ city: each, cell: cities[each].indexOf(EMPTY) }))
    .find((gap) => gap.cell >= 0);
}

export const defaultName = (seat) => fill(gettext("Player %(n)s"), { n: seat + 1 });
export const playerName = (pad, seat) => pad.names[seat].trim() || defaultName(seat);

export function cityName(pad, city) {
  const all = buildersOf(pad);
  const names = all[city].map((seat) => playerName(pad, seat));
  if (names.length > 1) return listed(names);
  const isFirst = all.findIndex(([seat]) => seat === all[city][0]) === city;
  const text = isFirst ? gettext("%(player)s’s left city") : gettext("%(player)s’s right city");
  return fill(text, { player: names[0] });
}

/** For the part of an address after `#`, which a browser sends to no server. */
export function write({ seats, names, cities }) {
  const named = names.slice(0, names.findLastIndex(Boolean) + 1);
  const built = cities.slice(0, cities.findLastIndex((city) => !isUnbuilt(city)) + 1);
  // The number comes last: a chat program takes a closing dot for the end of a sentence.
  return `${new URLSearchParams([
    ...named.map((name) => ["name", name]),
    ...built.map((city) => ["city", city]),
    ["players", seats],
  ])}`;
}

/** Null for what is not a whole pad. */
export function read(text) {
  const parts = new URLSearchParams(text);
  const [seats, cities] = [parts.get("players"), parts.getAll("city")];
  if (!Object.hasOwn(builders, seats) || !cities.every((city) => CITY.test(city))) return null;
  const names = parts.getAll("name").map((name) => name.slice(0, LONGEST_NAME));
  return { ...blank(Number(seats), names), cities: toMost(cities, UNBUILT) };
}

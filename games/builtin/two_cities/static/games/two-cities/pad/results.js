// The calculator's answer: every place with what decided it, and every city's points.

import { h } from "../../../site/js/dom.js";
import { fill, gettext, listed, ngettext } from "../../../site/js/i18n.js";
import { drawBreakdown, drawReason } from "../scores.js";
import { buildersOf, cityName, inPlay, isUnbuilt, missing, playerName } from "./pad.js";
import { drawMiniature } from "./sheet.js";

const TIEBREAKS = {
  other_city: gettext("Ahead of %(player)s on the stronger city, %(more)s to %(less)s."),
  shops: gettext("Ahead of %(player)s on shops built, %(more)s to %(less)s."),
  factories: gettext("Ahead of %(player)s on factories built, %(more)s to %(less)s."),
  taverns: gettext("Ahead of %(player)s on taverns built, %(more)s to %(less)s."),
  offices: gettext("Ahead of %(player)s on offices built, %(more)s to %(less)s."),
  parks: gettext("Ahead of %(player)s on parks built, %(more)s to %(less)s."),
  houses: gettext("Ahead of %(player)s on houses built, %(more)s to %(less)s."),
};

export function drawResults(pad, answer) {
  const cities = inPlay(pad);
  const left = cities.reduce((sum, city) => sum + missing(city), 0);
  if (!answer || cities.every(isUnbuilt)) {
    const text = gettext("Tap in each city row by row, from the top left. Scores appear here.");
    return h("p", { class: "empty" }, text);
  }
  const text = ngettext(
    "%(left)s tile to go, so scores may change.",
    "%(left)s tiles to go, so scores may change.",
    left,
  );
  return [
    left > 0 && h("p", { class: "muted" }, fill(text, { left })),
    !cities.some(isUnbuilt) && drawPlaces(pad, answer),
    cities.map((city, number) => !isUnbuilt(city) && drawCity(pad, answer, number)),
  ];
}

function drawPlaces(pad, answer) {
  const seats = answer.seats.map((placing, seat) => ({ ...placing, seat }));
  const line = ({ seat, place, score }) =>
    h(
      "li",
      { key: seat },
      h("span", { class: "medal", "data-place": place }, place),
      h(
        "div",
        null,
        h("b", null, playerName(pad, seat)),
        h("p", { class: "help" }, grounds(pad, answer, seat).join(" ")),
      ),
      h("strong", null, score),
    );
  return h(
    "ol",
    { class: "card pad-places", "aria-label": gettext("Places") },
    seats.toSorted((a, b) => a.place - b.place).map(line),
  );
}

function grounds(pad, { cities, seats, tiebreaks }, seat) {
  const totals = cities.filter((_, n) => buildersOf(pad)[n].includes(seat)).map((c) => c.total);
  const said = [fill(gettext("Cities of %(totals)s."), { totals: listed(totals.map(String)) })];
  const level = [...seats.keys()].filter((n) => n !== seat && seats[n].place === seats[seat].place);
  if (level.length > 0) {
    const players = listed(level.map((other) => playerName(pad, other)));
    said.push(fill(gettext("Level with %(players)s on every tie-break."), { players }));
  }
  for (const { behind, by, counts } of tiebreaks.filter(({ ahead }) => ahead === seat)) {
    const [more, less] = counts;
    said.push(fill(TIEBREAKS[by], { player: playerName(pad, behind), more, less }));
  }
  return said;
}

const drawCity = (pad, { cities, reasons }, city) =>
  h(
    "section",
    { key: city, class: "card pad-city" },
    h(
      "div",
      { class: "pad-title" },
      drawMiniature(pad.cities[city]),
      h("h3", null, cityName(pad, city)),
      h("strong", null, cities[city].total),
    ),
    drawBreakdown({ score: cities[city] }),
    h(
      "details",
      null,
      h("summary", null, gettext("Point by point")),
      h(
        "ul",
        { class: "pad-reasons" },
        reasons[city].map((reason) => h("li", { class: "reason" }, drawReason(reason))),
      ),
    ),
  );

// The ways a city is shown: mine to build in, the rest of the ring, and all of them to watch.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { absence } from "../match/players.js";
import { drawPlan } from "./plan.js";
import { drawBreakdown, drawExplanation, drawTotal } from "./scores.js";
import { drawSpots } from "./spots.js";
import { drawSuggestions } from "./suggestions.js";
import { cityName } from "./words.js";

const DUPLEX_ROUND = 2;

/** How far beyond a city the tiles in hand could go. */
export const reachOf = ({ phase, round }) => (phase === "place" && round === DUPLEX_ROUND ? 2 : 1);

export function drawMyCities(scene) {
  const { table, choice, act } = scene;
  const building = table.view.phase === "place";
  const reach = reachOf(table.view);
  const card = (city) => {
    const name = cityName(table, city);
    return h(
      "section",
      { key: city, class: ["city", city === choice.front && "front"], "aria-label": name },
      drawHead(scene, city),
      drawPlan(table, city, { reach, overlay: (frame) => drawSpots(scene, city, frame) }),
      h(
        "div",
        { class: "city-foot" },
        drawSuggestions(scene, city) ?? drawBreakdown(table.view.cities[city]),
      ),
      h(
        "button",
        {
          class: "bring-forward",
          "aria-label": fill(gettext("Switch city: %(name)s"), { name }),
          onclick: (event) => act.change(() => (choice.front = city), event, ".front .spot"),
        },
        gettext("Switch"),
      ),
    );
  };
  return h("div", { class: ["my-cities", building && "building"] }, table.myCities.map(card));
}

export function drawRing({ table, act }) {
  const small = (city) =>
    h(
      "button",
      {
        key: city,
        class: "far-city",
        "aria-label": explainLabel(table, city),
        onclick: () => act.inspect(city),
      },
      drawPlan(table, city),
      h("span", { class: "far-name" }, cityName(table, city)),
      drawTotal(table.view.cities[city]),
    );
  const props = { class: "ring", role: "group", "aria-label": gettext("The other cities") };
  return h("div", props, table.otherCities.map(small));
}

export function drawGallery(scene) {
  const { table } = scene;
  const over = table.view.phase === "over";
  const card = (city) =>
    h(
      "section",
      { key: city, class: "city", "aria-label": cityName(table, city) },
      drawHead(scene, city),
      over && table.view.cities[city].builders.map((seat) => drawAbsence(table, seat)),
      over
        ? drawExplanation(scene, city)
        : [drawPlan(table, city), drawBreakdown(table.view.cities[city])],
    );
  const cities = [...table.myCities, ...table.otherCities];
  return h("div", { key: "gallery", class: ["gallery", over && "explained"] }, cities.map(card));
}

function drawAbsence({ envelope, nameOf }, seat) {
  const badge = absence(envelope.seats[seat]);
  return badge && h("p", { class: "help absence" }, nameOf(seat), " ", badge);
}

export function drawInspector(scene) {
  const city = scene.choice.inspected;
  return h(
    "dialog",
    { key: "inspector", "aria-labelledby": "inspected" },
    city !== null && [
      h(
        "form",
        { method: "dialog", class: "dialog-head" },
        h(
          "h2",
          { id: "inspected" },
          fill(gettext("%(city)s:"), { city: cityName(scene.table, city) }),
          " ",
          drawTotal(scene.table.view.cities[city]),
        ),
        h("button", { class: "button" }, gettext("Close")),
      ),
      drawExplanation(scene, city),
    ],
  );
}

function drawHead({ table, act }, city) {
  const { view, myCities } = table;
  const { builders, score } = view.cities[city];
  const sharedByMe = builders.length > 1 && myCities.includes(city);
  const lower =
    sharedByMe && myCities.some((other) => view.cities[other].score.total > score.total);
  return h(
    "header",
    null,
    h("h2", null, cityName(table, city)),
    lower && h("span", { class: "badge" }, gettext("your score")),
    h(
      "button",
      {
        class: "explain",
        "aria-label": explainLabel(table, city),
        onclick: () => act.inspect(city),
      },
      drawTotal(view.cities[city]),
    ),
  );
}

function explainLabel(table, city) {
  const values = { name: cityName(table, city), total: table.view.cities[city].score.total };
  return fill(gettext("%(name)s: score %(total)s. Explain it."), values);
}

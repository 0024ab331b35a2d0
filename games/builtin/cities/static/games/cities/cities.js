// The cities on the table: mine to build in, the others in sight, and any of them in full.

import { h } from "../../site/js/dom.js";
import { fill, gettext, ngettext } from "../../site/js/i18n.js";
import { absence, avatar } from "../match/players.js";
import { drawIcon } from "./drawing.js";
import { drawItem } from "./items.js";
import { drawPlan } from "./plan.js";
import { drawBreakdown, drawExplanation, drawTotal } from "./scores.js";
import { spotsOf } from "./spots.js";

export function drawMyCity(scene) {
  const { table, act } = scene;
  return h(
    "section",
    { class: "my-city panel", tabindex: -1, "aria-label": gettext("Your city") },
    drawPlan(scene, table.me, spotsOf(scene)),
    h(
      "button",
      {
        class: "city-head",
        title: gettext("Explain my score"),
        onclick: () => act.inspect(table.me),
      },
      drawStar(table, table.me),
      drawBreakdown(table.own),
      drawTotal(table.own),
    ),
  );
}

/** In turn order. The reader's own is for narrow screens, where the large one is out of sight. */
export function drawNeighbours(scene) {
  const { table, act } = scene;
  const { seats, active } = table.view;
  const thumbnail = (_, step) => {
    const seat = ((table.me ?? 0) + step) % seats.length;
    const card = table.news(seat).findLast(({ row }) => row === "cards")?.items[0];
    const points = seats[seat].score.total;
    const text = ngettext(
      "Inspect the city of %(player)s, %(points)s point",
      "Inspect the city of %(player)s, %(points)s points",
      points,
    );
    const label = fill(text, { player: table.nameOf(seat), points });
    return h(
      "button",
      {
        class: ["neighbour panel", seat === table.me && "own", seat === active && "active"],
        "aria-label": label,
        onclick: () => act.inspect(seat),
      },
      drawHead(
        table,
        seat,
        "span",
        card && h("span", { key: card, class: "new-card" }, drawItem(table, "cards", card)),
      ),
      drawPlan(scene, seat),
    );
  };
  return h(
    "section",
    { class: "neighbours", "aria-label": gettext("Cities") },
    seats.map(thumbnail),
  );
}

export function drawGallery(scene) {
  const { table } = scene;
  const ranked = table.envelope.seats.toSorted((a, b) => a.place - b.place);
  const city = ({ seat }) =>
    h(
      "section",
      { key: seat, class: "city panel" },
      drawHead(table, seat, "h2", absence(table.envelope.seats[seat])),
      drawExplanation(scene, seat),
    );
  return h("div", { key: "gallery", class: "gallery" }, ranked.map(city));
}

export function drawInspector(scene) {
  const { table, choice, act } = scene;
  const seat = choice.inspected;
  return h(
    "dialog",
    {
      class: "inspector",
      "aria-label": seat === null ? null : table.nameOf(seat),
      onclose: () => act.change(() => Object.assign(choice, { inspected: null, lit: null })),
    },
    seat !== null && [
      h(
        "form",
        { class: "dialog-head", method: "dialog" },
        drawHead(table, seat, "h2", absence(table.envelope.seats[seat])),
        h("button", { class: "button" }, gettext("Close")),
      ),
      drawExplanation(scene, seat),
    ],
  );
}

const drawHead = (table, seat, tag, extra) =>
  h(
    tag,
    { class: "city-head" },
    avatar(table.envelope.seats[seat]),
    h("span", { class: "name" }, table.nameOf(seat)),
    extra,
    drawStar(table, seat),
    drawTotal(table.view.seats[seat]),
  );

function drawStar({ view }, seat) {
  const label = gettext("Has the star, and begins this round");
  return (
    view.star === seat &&
    view.phase !== "over" &&
    h("span", { class: "star", role: "img", "aria-label": label, title: label }, drawIcon("star"))
  );
}

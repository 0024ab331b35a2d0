// The four rows, and before them the starting tiles. A slot is selected here, and taken in the dock.

import { h } from "../../site/js/dom.js";
import { fill, gettext, signed } from "../../site/js/i18n.js";
import { avatar } from "../match/players.js";
import { drawIcon } from "./drawing.js";
import { drawItem } from "./items.js";
import { ROWS, slotPhrase, tilePhrase } from "./words.js";

export function drawMarket(scene) {
  const { view } = scene.table;
  return h(
    "section",
    { class: "market panel", tabindex: -1, "aria-label": gettext("Market") },
    view.phase === "choose" && drawStartingTiles(scene),
    Object.keys(ROWS).map((row) => drawRow(scene, row)),
  );
}

function drawStartingTiles(scene) {
  const { table } = scene;
  const slot = (tile) =>
    drawChoosable(
      scene,
      { type: "choose", tile },
      { key: tile, label: tilePhrase(tile) },
      drawItem(table, "tiles", tile),
    );
  return shelf(
    "tiles starting",
    gettext("Starting tiles"),
    null,
    table.view.starting_tiles.map(slot),
  );
}

function drawRow(scene, row) {
  const { view, own } = scene.table;
  const left = own?.takes_left[row];
  const note =
    own &&
    view.phase !== "choose" &&
    h(
      "span",
      { class: left ? "to-take" : "muted" },
      left ? fill(gettext("%(left)s to take"), { left }) : gettext("✓ Used"),
    );
  const slots = view.market[row].map((slot, number) => drawSlot(scene, row, number, slot));
  return shelf(`${row}${left === 0 ? " used" : ""}`, ROWS[row], note, slots);
}

const shelf = (kind, name, note, slots) =>
  h(
    "div",
    { class: `shelf ${kind}`, role: "group", "aria-label": name },
    h("p", { class: "eyebrow" }, h("span", null, name), note),
    slots,
  );

function drawSlot(scene, row, number, { items, taken_by: taker }) {
  const { table } = scene;
  const key = `${table.view.round} ${number}`;
  const card = row === "cards" && items[0] && table.card(items[0]);
  const offer = card && table.offer(card.id);
  const starred = row === "pieces" && number === table.view.market.pieces.length - 1;
  const goods = slotPhrase(table, row, items);
  const holds = starred ? fill(gettext("%(goods)s, with the star"), { goods }) : goods;
  const face = h(
    "span",
    { class: "goods", "data-count": items.length + starred },
    items.map((item) => drawItem(table, row, item)),
    starred && drawIcon("star"),
    card && h("span", { class: "card-text" }, card.text),
    card && h("b", { class: "card-rate" }, `×${card.points}`),
  );

  if (taker !== null) {
    const label = fill(gettext("%(player)s took %(items)s."), {
      player: table.nameOf(taker),
      items: holds,
    });
    const props = { key, class: "slot taken", role: "img", "aria-label": label, title: label };
    return h("div", props, face, avatar(table.envelope.seats[taker]));
  }
  const label = offer
    ? fill(gettext("%(holds)s, worth %(points)s to you now"), { holds, points: offer.points })
    : holds;
  return drawChoosable(
    scene,
    { type: "take", row, slot: number },
    { key, label, lit: offer && { card: card.id, seat: table.me } },
    face,
    offer && h("span", { class: ["worth", !offer.points && "nil"] }, signed(offer.points)),
  );
}

function drawChoosable({ table, choice, act }, move, { key, label, lit }, ...face) {
  const chosen = Object.entries(move).every(([name, value]) => choice.slot?.[name] === value);
  const select = () => (choice.slot = chosen || table.placing ? null : move);
  return h(
    "button",
    {
      key,
      class: ["slot", table.move(move) && "open"],
      "aria-label": label,
      "aria-pressed": chosen,
      title: label,
      ...(lit && act.pointing("lit", lit)),
      onclick: (event) => act.change(select, chosen ? null : event, ".dock .primary"),
    },
    face,
  );
}

// What is selected or in hand, and the buttons that move the turn along.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { drawIcon, drawTile } from "./drawing.js";
import { drawItem } from "./items.js";
import { isLot, readTile } from "./spaces.js";
import { itemPhrase, slotPhrase, tilePhrase } from "./words.js";

export function drawDock(scene) {
  const { table, choice, replaying } = scene;
  if (replaying && !table.myMove) return null;
  let draw = table.placing ? drawHand : drawSelection;
  if (table.tileInHand) draw = drawTileInHand;
  if (choice.doubted) draw = drawWarning;
  return h(
    "section",
    { class: "dock panel", tabindex: -1, "aria-label": gettext("Your turn") },
    draw(scene),
  );
}

/** Without a handler it is disabled, but keeps its place in the tab order. */
const button = (text, onclick, kind) =>
  h(
    "button",
    { key: text, class: ["button", kind], "aria-disabled": !onclick, onclick: onclick || null },
    text,
  );

const sender = (act, ...moves) => moves.every(Boolean) && ((event) => act.send(event, ...moves));

const actions = (...buttons) => h("div", { key: "actions", class: "actions" }, buttons);

function drawSelection({ table, choice: { slot }, act }) {
  const row = slot?.row ?? "tiles";
  const items = slot && (slot.tile ? [slot.tile] : table.view.market[row][slot.slot].items);
  return [
    items &&
      h(
        "span",
        { class: "hand" },
        items.map((item) => drawItem(table, row, item)),
      ),
    h("p", { class: "caption" }, items ? describe(table, slot, row, items) : idle(table)),
    actions(button(gettext("Take"), sender(act, slot && table.move(slot)), "primary")),
  ];
}

function idle({ myMove, view }) {
  const lots = new Set(view.starting_tiles.map((tile) => readTile(tile).filter(isLot).length));
  if (lots.size > 1)
    return gettext("More coloured lots are better, so the last player chooses first.");
  return myMove
    ? gettext("Nothing selected yet.")
    : gettext("You can select a slot while you wait.");
}

function describe(table, slot, row, items) {
  if (slot.type === "choose") return gettext("Your city begins with this tile.");
  if (row === "tiles" && items[0]) return gettext("A tile, to turn as you like");
  const offer = row === "cards" && table.offer(items[0]);
  if (!offer) return slotPhrase(table, row, items);
  const values = { text: table.card(offer.id).text, points: offer.points };
  return fill(gettext("%(text)s. Worth %(points)s now."), values);
}

function drawTileInHand({ table, choice, act }) {
  const lay = choice.previewAt(table, choice.spot)?.move;
  const rotate = () => act.change(() => choice.rotate());
  const label = fill(gettext("Rotate %(tile)s"), {
    tile: tilePhrase(table.tileInHand, choice.rotation),
  });
  return [
    h(
      "button",
      {
        class: "button rotor",
        "aria-label": label,
        "aria-keyshortcuts": "R",
        "data-repeats": true,
        onclick: rotate,
      },
      drawTile(table.tileInHand, choice.rotation),
      gettext("Rotate"),
      h("kbd", null, "R"),
    ),
    actions(button(gettext("End turn"), sender(act, lay, { type: "end" }), "primary")),
  ];
}

function drawHand({ table, choice, act }) {
  const { held } = table.view;
  const drawHeld = (item, index) => {
    const fits = table.hasRoomFor(item);
    const name = itemPhrase(item);
    const label = fits ? name : fill(gettext("%(name)s, which fits nowhere"), { name });
    return h(
      "button",
      {
        class: "held",
        title: label,
        "aria-label": label,
        "aria-pressed": item === choice.item && index === held.indexOf(item),
        "aria-disabled": !fits,
        onclick: fits ? (event) => act.change(() => (choice.item = item), event, ".spot") : null,
      },
      drawIcon(item),
    );
  };
  const doubt = (event) =>
    act.change(() => (choice.doubted = choice.item), event, ".dock .primary");
  const end = table.move({ type: "end" });
  return [
    h(
      "div",
      { class: "hand", role: "group", "aria-label": gettext("In hand") },
      held.map(drawHeld),
    ),
    actions(
      button(gettext("Undo"), sender(act, table.move({ type: "undo" }))),
      end
        ? button(gettext("End turn"), sender(act, end), "primary")
        : button(gettext("Discard"), doubt),
    ),
  ];
}

function drawWarning({ table, choice, act }) {
  const item = choice.doubted;
  const keep = (event) => act.change(() => (choice.doubted = null), event, ".spot");
  const discard = (event) => {
    choice.doubted = null;
    act.send(event, table.move({ type: "discard", item }));
  };
  return [
    h("span", { class: "hand" }, drawIcon(item)),
    actions(
      button(gettext("Discard anyway"), discard),
      button(gettext("Keep it"), keep, "primary"),
    ),
  ];
}

// The buttons under a shared city: take a partner's suggestion, or take back my own.

import { h } from "../../site/js/dom.js";
import { fill, gettext, signed } from "../../site/js/i18n.js";
import { drawTile } from "./tiles.js";
import { tileName } from "./words.js";

export function drawSuggestions({ table, act }, city) {
  const button = ({ by, owner, tile, x, y }) => {
    const key = `${by} ${owner}`;
    if (by === table.me) {
      const move = table.find({ type: "withdraw", owner, city });
      const label = fill(gettext("Withdraw your suggestion: %(tile)s"), { tile: tileName(tile) });
      const props = { key, class: "button", "aria-label": label, onclick: () => act.send(move) };
      return move && h("button", props, drawTile(tile), h("span", null, gettext("Withdraw")));
    }
    const move = owner === table.me && table.find({ type: "place", tile, city, x, y });
    if (!move) return null;
    const values = {
      player: table.nameOf(by),
      tile: tileName(tile),
      gain: signed(table.gainOf(move)),
    };
    const label = fill(
      gettext("Accept and place %(tile)s as %(player)s suggests: %(gain)s"),
      values,
    );
    return h(
      "button",
      { key, class: "button accept", "aria-label": label, onclick: () => act.send(move) },
      drawTile(tile),
      h("span", null, fill(gettext("Accept and place (%(gain)s)"), values)),
    );
  };
  const buttons = table.view.suggestions
    .filter((each) => each.city === city)
    .map(button)
    .filter(Boolean);
  return buttons.length > 0 ? h("div", { class: "suggestions" }, buttons) : null;
}

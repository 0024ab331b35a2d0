// Every seat's hand and secret pick, for a replay with everything shown.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { drawTile } from "./tiles.js";
import { tileName } from "./words.js";

export function drawHoldings({ view, nameOf }) {
  if (view.phase === "over") return null;
  const tile = (picked) => (each) => {
    const name = tileName(each);
    const label = picked ? fill(gettext("Picked: %(name)s"), { name }) : name;
    const props = { class: picked && "picked", role: "img", "aria-label": label, title: label };
    return h("span", props, drawTile(each));
  };
  const holding = ({ hand, picked }, seat) =>
    h(
      "li",
      null,
      h("span", { class: "eyebrow" }, nameOf(seat)),
      h("div", null, picked.map(tile(true)), hand.map(tile(false))),
    );
  const props = { class: "holdings", "data-round": view.round, "aria-label": gettext("Hands") };
  return h("ul", props, view.holdings.map(holding));
}

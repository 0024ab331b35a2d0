// The list of the pads that this browser keeps.

import { h } from "../../../site/js/dom.js";
import { fill, gettext, listed } from "../../../site/js/i18n.js";
import { CELLS, inPlay, missing, playerName } from "./pad.js";
import { drawMiniature } from "./sheet.js";

const dates = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "medium",
  timeStyle: "short",
});

export function drawRecent(pads, openId, open) {
  if (pads.every(({ id }) => id === openId)) return null;
  const item = (saved) =>
    h(
      "li",
      { key: saved.id },
      h(
        "button",
        { "aria-current": saved.id === openId, onclick: () => open(saved.id) },
        drawMiniature(saved.pad.cities[0]),
        h("span", null, h("b", null, playersOf(saved.pad)), h("small", null, describe(saved))),
      ),
    );
  return [
    h("h2", { id: "recent-title" }, gettext("Recent pads")),
    h("ul", { class: "card pad-recent", "aria-labelledby": "recent-title" }, pads.map(item)),
  ];
}

const playersOf = (pad) =>
  listed(Array.from({ length: pad.seats }, (_, seat) => playerName(pad, seat)));

function describe({ pad, changed, shared }) {
  const cities = inPlay(pad);
  const total = cities.length * CELLS;
  const laid = total - cities.reduce((sum, city) => sum + missing(city), 0);
  return [
    dates.format(changed),
    fill(gettext("%(laid)s of %(total)s tiles"), { laid, total }),
    shared && gettext("From a link"),
  ]
    .filter(Boolean)
    .join(" · ");
}

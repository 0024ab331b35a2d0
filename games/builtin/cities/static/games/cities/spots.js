// The legal spots for what is in hand, each with a ghost of it and what it would earn.

import { h } from "../../site/js/dom.js";
import { fill, gettext, ngettext, signed } from "../../site/js/i18n.js";
import { drawGhost, drawIcon, drawTile } from "./drawing.js";
import { windowOn } from "./plan.js";
import { isAt, readTile } from "./spaces.js";
import { address, spacePhrase } from "./words.js";

/** The window that shows them all, and the spots to lay over it. */
export function spotsOf(scene) {
  const { table, choice } = scene;
  const previews = table.placing ? choice.previews(table) : [];
  const window = windowFor(table);
  return { window, overlay: previews.map((preview) => drawSpot(scene, preview, window)) };
}

/** The reader's city, and all the land that a tile in hand could add to it. */
export function windowFor({ view, cities, me }) {
  const lays = view.previews.filter(({ move }) => move.type === "lay");
  return windowOn([...cities[me], ...lays.flatMap(({ move }) => readTile(view.held[0], move))]);
}

function drawSpot({ table, choice, act }, preview, window) {
  const { move, gain } = preview;
  const { x, y } = move;
  const tile = table.tileInHand;
  const space = table.cities[table.me].find((each) => isAt(each, [x, y]));
  const chosen = choice.spot?.x === x && choice.spot?.y === y;
  const shown = ["item", "x", "y"].every((name) => choice.shown?.[name] === move[name]);
  const steps = stepsOf(table, preview);
  const trend = (sign, arrow) =>
    steps.some(({ change }) => Math.sign(change) === sign) &&
    h("span", { class: ["trend", sign < 0 && "down"] }, drawIcon("ring"), arrow);

  const label = [
    fill(gettext("Row %(row)s, column %(column)s"), address(move, window)),
    space && spacePhrase(space),
    fill(ngettext("%(gain)s point", "%(gain)s points", Math.abs(gain)), { gain: signed(gain) }),
    ...steps.map((step) => fill(gettext("%(name)s %(have)s of %(need)s"), step)),
  ];
  const choose = () => (chosen ? choice.rotate() : (choice.spot = { x, y }));
  return h(
    "button",
    {
      key: `${x} ${y}`,
      class: ["spot", tile && "for-tile", shown && "shown"],
      vars: { x, y },
      "aria-label": label.filter(Boolean).join(", "),
      "aria-pressed": tile ? chosen : null,
      "data-repeats": Boolean(tile) && chosen,
      ...act.pointing("aimed", { x, y }),
      onclick: (event) =>
        tile ? act.change(choose, event, ".dock .primary") : act.send(event, move),
    },
    tile ? drawTile(tile, choice.rotation) : drawGhost(move.item, space.height),
    h("span", { class: ["worth", gain === 0 && "nil", gain < 0 && "loss"] }, signed(gain)),
    h("span", { class: "trends" }, trend(1, "▲"), trend(-1, "▼")),
  );
}

/** What a placement does to each objective that can still pay the reader. */
function stepsOf({ view, board, own, me }, { progress }) {
  return view.objectives.flatMap(({ need, rings }, number) => {
    const [now, have] = [own.progress[number].have, progress[number]];
    const change = Math.min(have, need) - Math.min(now, need);
    const open = !rings.includes(me) && rings.length < view.ring_values.length;
    return open && change ? { name: board.objectives[number].name, have, need, change } : [];
  });
}

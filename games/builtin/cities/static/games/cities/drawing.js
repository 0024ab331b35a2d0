// Spaces as a picture: paving, then water and parks, then lots and all that stands on them.

import { h } from "../../site/js/dom.js";
import { outline, UNIT } from "./outline.js";
import { boxOf, COLOURS, isLot, readTile } from "./spaces.js";

const SPRITE = new URL("art.svg", import.meta.url).pathname;
const FLOOR = 16;
const SHORE = { inset: 5, radius: 38, ripple: 5 };

const use = (id, props) => h("use", { href: `${SPRITE}#${id}`, ...props });

const mark = (colour, x, y, scale) =>
  COLOURS.includes(colour) &&
  use(`mark-${colour}`, { class: "mark", transform: `translate(${x} ${y}) scale(${scale})` });

export const canvas = ({ left, top, width, height }, kind, ...children) =>
  h(
    "svg",
    {
      class: `art ${kind}`,
      viewBox: [left, top, width, height].map((length) => length * UNIT).join(" "),
      "aria-hidden": true,
    },
    children,
  );

const ONE_SPACE = { left: 0, top: 0, width: 1, height: 1 };

export const drawSpaces = (spaces, kind = "scene") => canvas(boxOf(spaces), kind, land(spaces));

export const drawTile = (tile, rotation = 0) => drawSpaces(readTile(tile, { rotation }), "tile");

/** A piece by its colour, or anything else in the sprite by its name. */
export const drawIcon = (name) =>
  canvas(
    ONE_SPACE,
    "icon",
    COLOURS.includes(name)
      ? h("g", { class: `piece ${name}` }, use("piece"), mark(name, 40, 60, 1.35))
      : use(name),
  );

export function land(spaces) {
  const terrain = (ground) => {
    const area = spaces.filter((space) => space.ground === ground);
    return area.length > 0 && h("path", { class: ground, d: outline(area, SHORE) });
  };
  const squares = spaces.map(({ x, y }) => `M${x * UNIT} ${y * UNIT}h${UNIT}v${UNIT}`);
  const seams = spaces.length > 4 && h("path", { class: "seams", d: squares.join("") });
  return [
    h("path", { class: "paving", d: outline(spaces, { radius: 14 }) }),
    terrain("water"),
    terrain("park"),
    seams,
    h("g", null, spaces.map(drawSpace)),
  ];
}

function drawSpace(space) {
  const { x, y, ground, height, item } = space;
  return h(
    "g",
    {
      key: `${x} ${y}`,
      class: isLot(space) && ground,
      transform: `translate(${x * UNIT} ${y * UNIT})`,
    },
    isLot(space) && h("rect", { class: "lot", x: 6, y: 6, width: 88, height: 88, rx: 12 }),
    isLot(space) && (height || item ? mark(ground, 17, 18, 0.65) : mark(ground, 50, 50, 1.7)),
    !isLot(space) && !item && use(ground),
    item && use(item, { key: item, class: "built" }),
    height > 0 && [building(ground, height), heightTag(space.tag ?? height)],
  );
}

function building(colour, height) {
  const floors = Array.from({ length: height }, (_, floor) => use("floor", { y: -FLOOR * floor }));
  return h(
    "g",
    { key: `height ${height}`, class: "built" },
    h("path", { class: "shadow", d: `M24 90h45l${12 + 3 * height}-10v-10h-20z` }),
    floors,
    use("door"),
    use(`roof-${colour}`, { y: -FLOOR * (height - 1) }),
  );
}

const heightTag = (text) =>
  text !== "" &&
  h(
    "g",
    { class: "height" },
    h("circle", { cx: 80, cy: 80, r: 16 }),
    h("text", { x: 80, y: 88.5 }, text),
  );

/** What an item would add to a space that is `height` floors high. */
export const drawGhost = (item, height) =>
  canvas(
    ONE_SPACE,
    "ghost",
    COLOURS.includes(item) ? h("g", { class: item }, building(item, height + 1)) : use(item),
  );

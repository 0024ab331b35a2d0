// The rules write a city as text. Here it becomes spaces: { x, y, ground, height, item }.

const GROUNDS = { R: "red", Y: "yellow", G: "green", B: "blue", w: "water", p: "park" };
const ON_A_LOT = { m: "monument", "*": "wild" };
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

export const COLOURS = ["red", "yellow", "green", "blue"];

export const isLot = ({ ground }) => ground !== "water" && ground !== "park";

export const isAt = (space, [x, y]) => space.x === x && space.y === y;

export const readCity = ({ rows, left = 0, top = 0 }) =>
  rows.flatMap((row, down) =>
    row
      .split(" ")
      .flatMap((word, right) => (word === "." ? [] : readSpace(word, left + right, top + down))),
  );

function readSpace(word, x, y) {
  const item = word.split(":")[1] ?? ON_A_LOT[word[1]];
  return { x, y, ground: GROUNDS[word[0]], height: Number(word[1]) || 0, item };
}

/** Clockwise from the top left, as the tile would lie. */
export const readTile = (tile, { x = 0, y = 0, rotation = 0 } = {}) =>
  CORNERS.map(([right, down], corner) =>
    readSpace(tile.at(corner - rotation), x + right, y + down),
  );

/** The smallest box around these spaces. */
export function boxOf(spaces) {
  if (spaces.length === 0) return { left: 0, top: 0, width: 0, height: 0 };
  const [xs, ys] = [spaces.map(({ x }) => x), spaces.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left + 1, height: Math.max(...ys) - top + 1 };
}

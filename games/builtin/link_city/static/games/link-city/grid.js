// Where things are drawn: City Hall is at 0, 0, and y grows southwards.

export const sameCell = (a, b) => Boolean(a && b) && a.x === b.x && a.y === b.y;

export const inReadingOrder = (a, b) => a.y - b.y || a.x - b.x;

export const beside = (city, { x, y }) =>
  city.filter((place) => Math.abs(place.x - x) + Math.abs(place.y - y) === 1);

/** The middle of each side that two tiles share. */
export const treesOf = (city) =>
  city.flatMap((place) =>
    beside(city, place)
      .filter(({ x, y }) => x > place.x || y > place.y)
      .map(({ x, y }) => ({ x: (x + place.x) / 2, y: (y + place.y) / 2 })),
  );

export function boundsOf(cells) {
  const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [columns, rows] = [Math.max(...xs) - left + 1, Math.max(...ys) - top + 1];
  return { x: left + (columns - 1) / 2, y: top + (rows - 1) / 2, columns, rows };
}

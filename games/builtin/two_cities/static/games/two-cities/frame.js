// The window through which a city is drawn. A city has no fixed origin, so the window follows it.

import { cellsOf } from "./tiles.js";

const SIDE = 4;

export class Frame {
  /** `reach` is how many cells to leave free around the city, as far as it could still grow. */
  constructor(pieces, reach) {
    this.buildings = pieces.flatMap((piece) => cellsOf(piece.tile, piece));
    this.columns = extent(
      this.buildings.map(({ x }) => x),
      reach,
    );
    this.rows = extent(
      this.buildings.map(({ y }) => y),
      reach,
    );
    this.size = Math.max(SIDE, this.columns.length, this.rows.length);
  }

  get cells() {
    return this.rows.flatMap((y) => this.columns.map((x) => ({ x, y })));
  }

  /** Where a cell is drawn, counted in cells from the window's corner. */
  position({ x, y }) {
    const along = (line, at) => at - line[0] + (this.size - line.length) / 2;
    return { x: along(this.columns, x), y: along(this.rows, y) };
  }

  /** Where a cell is said to be, counted from 1. */
  address({ x, y }) {
    return { column: x - this.columns[0] + 1, row: y - this.rows[0] + 1 };
  }

  neighbours({ x, y }) {
    return this.buildings.filter((cell) => Math.abs(cell.x - x) + Math.abs(cell.y - y) === 1);
  }
}

function extent(coordinates, reach) {
  // Every city includes the origin, where its first tile goes.
  const low = Math.min(0, ...coordinates);
  const span = Math.max(0, ...coordinates) - low + 1;
  const margin = Math.min(reach, SIDE - span);
  return Array.from({ length: span + 2 * margin }, (_, index) => low - margin + index);
}

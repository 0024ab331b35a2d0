// One rounded line around each group of spaces, so that they read as a lake or a lawn.

export const UNIT = 100;

// Clockwise: the way along each side of a space, and the corner at which that side begins.
const SIDES = [
  { dx: 1, dy: 0, from: [0, 0] },
  { dx: 0, dy: 1, from: [1, 0] },
  { dx: -1, dy: 0, from: [1, 1] },
  { dx: 0, dy: -1, from: [0, 1] },
];

/** An SVG path, `inset` within the spaces' edges. Its straight runs wave by `ripple`. */
export function outline(spaces, { inset = 0, radius = 0, ripple = 0 } = {}) {
  const point = (x, y) => `${Math.round(x)} ${Math.round(y)}`;
  const bend = (edge, next) => {
    const [a, b] = [SIDES[edge.side], SIDES[next.side]];
    const straight = a === b;
    const depth = straight ? (inset + ((next.x + next.y) % 2 ? ripple : -ripple)) / 2 : inset;
    const x = next.x * UNIT - (a.dy + b.dy) * depth;
    const y = next.y * UNIT + (a.dx + b.dx) * depth;
    const sway = straight ? inset - 2 * depth : 0;
    const [baseX, baseY] = [x - a.dy * sway, y + a.dx * sway];
    const before = point(baseX - a.dx * radius, baseY - a.dy * radius);
    const after = point(baseX + b.dx * radius, baseY + b.dy * radius);
    return `${before}Q${point(x, y)} ${after}`;
  };
  return loops(spaces)
    .map((loop) => `M${loop.map((edge, n) => bend(loop.at(n - 1), edge)).join("L")}Z`)
    .join("");
}

function loops(spaces) {
  const inside = new Set(spaces.map(({ x, y }) => `${x} ${y}`));
  const edges = new Map();
  for (const space of spaces) {
    SIDES.forEach(({ dx, dy, from }, side) => {
      if (inside.has(`${space.x + dy} ${space.y - dx}`)) return;
      const [x, y] = [space.x + from[0], space.y + from[1]];
      edges.set(`${x} ${y} ${side}`, { x, y, side });
    });
  }
  // Turning right first keeps apart the spaces that touch only at a corner.
  const after = ({ x, y, side }) =>
    [1, 0, 3]
      .map((turn) => edges.get(`${x + SIDES[side].dx} ${y + SIDES[side].dy} ${(side + turn) % 4}`))
      .find(Boolean);

  const left = new Set(edges.values());
  const found = [];
  for (const first of left) {
    const loop = [];
    for (let edge = first; left.delete(edge); edge = after(edge)) loop.push(edge);
    found.push(loop);
  }
  return found;
}

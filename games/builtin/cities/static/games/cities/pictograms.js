// A card or an objective as a tiny scene, made from its measure, so that new content needs no art.

import { drawIcon, drawSpaces } from "./drawing.js";
import { COLOURS } from "./spaces.js";

const SAMPLES = { water: "sailboat", park: "tree" };

/** For each kind of measure, rows of layers as the rules name them. Null leaves a gap. */
const SCENES = {
  count: ({ of }) => withNeighbours(of),
  largest: ({ of }) => inPairs([of, of, of, null]),
  areas: ({ of, holding }) => inPairs([`${of} ${holding}`, null, null, `${of} ${holding}`]),
  span: ({ of }) => [
    [of, of, null],
    [null, of, of],
  ],
  line: ({ of }) => [[of, of, of]],
  sets: ({ kinds }) => inPairs(kinds),
  variety: ({ kinds }) => inPairs(kinds),
  pattern: ({ rows }) => rows,
  unalike: () => inPairs(COLOURS.map((colour, n) => `${colour} height_${n + 1}`)),
  empty_colours: () => inPairs(COLOURS),
  lot_group: () => inPairs(["red", "red building", "red", null]),
};

export function drawPictogram({ measure }, { features }) {
  if (measure.kind === "pieces") return drawIcon(measure.of);
  const spaces = SCENES[measure.kind](measure).flatMap((row, y) =>
    row.flatMap((layers, x) => (layers ? { x, y, ...sample(layers.split(" "), features) } : [])),
  );
  return drawSpaces(spaces, "pictogram");
}

const inPairs = (all) => (all.length > 2 ? [all.slice(0, 2), all.slice(2)] : [all]);

function withNeighbours(layers) {
  if (layers.includes("between_buildings")) return [["building", layers, "building"]];
  const [first, second] = [...layers.matchAll(/by_(\w+)/g)].map((found) => found[1]);
  return inPairs([layers, first, second].filter(Boolean));
}

/** A space that has all of these layers. */
function sample(layers, features) {
  for (const ground of ["water", "park"]) {
    const item = layers.find((layer) => layer in features[ground]);
    if (item || layers.includes(ground)) {
      return { ground, item: layers.includes("feature") ? SAMPLES[ground] : item };
    }
  }
  const ground = layers.find((layer) => COLOURS.includes(layer)) ?? "any";
  const [, rule, floors] = layers.join(" ").match(/(height|at_least)_(\d)/) ?? [];
  if (rule)
    return { ground, height: Number(floors), tag: rule === "height" ? floors : `${floors}+` };
  if (layers.includes("building")) return { ground, height: 2, tag: "" };
  return { ground, item: layers.find((layer) => layer in features.lot) };
}

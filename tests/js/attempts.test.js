import assert from "node:assert/strict";
import { test } from "node:test";
import { rate } from "../../games/static/games/replay/attempts.js";

const take = (slot) => ({ type: "take", row: "cards", slot });

test("a second try is rated against the moves that the analysis found better", () => {
  const better = [0, 0.2, 1.5].map((behind, slot) => ({ move: take(slot), behind }));
  const decision = { move: take(3), best: { slot: 0, row: "cards", type: "take" }, better };
  const ratings = [0, 1, 2, 3, 4].map((slot) => rate(decision, take(slot)));
  assert.deepEqual(ratings, ["best", "as-good", "better", "same", "no-better"]);
});

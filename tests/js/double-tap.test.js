import assert from "node:assert/strict";
import { test } from "node:test";
import { isDoubleTap } from "../../config/static/site/js/double-tap.js";

const first = { time: 1000, x: 100, y: 100, control: "Take" };
const touch = { time: 1150, x: 104, y: 97, control: "Discard", pointerType: "touch" };

test("a second touch in the same place is ignored, whatever is there by then", () => {
  for (const time of [1120, 1250]) assert.ok(isDoubleTap(first, { ...touch, time }));
  assert.ok(isDoubleTap(first, { ...touch, control: null }));
  assert.ok(isDoubleTap(first, { ...touch, control: "Take", x: 160 }));
});

test("a later touch counts, and so does a quick one on a neighbour", () => {
  assert.ok(!isDoubleTap(null, touch));
  assert.ok(!isDoubleTap(first, { ...touch, time: 1400 }));
  assert.ok(!isDoubleTap(first, { ...touch, x: 144 }));
});

test("a control that repeats takes each tap, but what replaces it does not", () => {
  const rotate = { ...first, control: "Rotate", repeats: true };
  assert.ok(!isDoubleTap(rotate, { ...touch, control: "Rotate" }));
  assert.ok(isDoubleTap(rotate, touch));
});

test("a mouse goes by the system's count of clicks", () => {
  assert.ok(isDoubleTap(first, { ...touch, pointerType: "mouse", clickCount: 2 }));
  assert.ok(!isDoubleTap(first, { ...touch, pointerType: "mouse", clickCount: 1 }));
});

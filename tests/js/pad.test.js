import assert from "node:assert/strict";
import { test } from "node:test";
import * as steps from "../../games/builtin/two_cities/static/games/two-cities/pad/steps.js";
import {
  MOST_PADS,
  newPad,
  PadStore,
} from "../../games/builtin/two_cities/static/games/two-cities/pad/store.js";

const AT = { city: 0, cell: 0 };
const TEXT = { read: (text) => (text === "damaged" ? null : text), write: (pad) => pad };

function browser(entries = {}) {
  const items = new Map(Object.entries(entries));
  const storage = {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
  };
  return { storage, openTab: () => new PadStore(() => storage, TEXT) };
}

const written = (...pads) =>
  pads.reduce((timeline, pad) => steps.advance(timeline, pad, AT), steps.begin("blank", AT));

test("redo brings back what undo took, until something new is written", () => {
  const undone = steps.undo(steps.undo(written("S", "SF")));
  assert.equal(undone.pad, "blank");
  assert.equal(steps.undo(undone), undone);
  assert.deepEqual(steps.redo(steps.redo(undone)), written("S", "SF"));
  assert.equal(steps.redo(steps.advance(undone, "P", AT)).pad, "P");
});

test("the oldest steps are forgotten", () => {
  const { past } = written(...Array(steps.MOST_UNDONE + 5).keys());
  assert.deepEqual([past.length, past[0].pad], [steps.MOST_UNDONE, 4]);
});

test("a pad is saved with its past and future, apart from the others", () => {
  const { openTab } = browser();
  const mine = { ...newPad("", AT), ...steps.undo(written("S", "SF", "SFF")), changed: 1 };
  openTab().save(mine);
  openTab().save(newPad("P", AT));
  assert.deepEqual(openTab().load(mine.id), mine);
  const listed = openTab().recent();
  assert.deepEqual([listed[0].pad, listed[1].pad], ["P", "SF"]);
});

test("a tab sees what another has saved, once", () => {
  const { openTab } = browser();
  const [one, other, pad] = [openTab(), openTab(), newPad("S", AT)];
  one.save(pad);
  assert.equal(one.loadIfChanged(pad.id), null);
  other.save({ ...pad, pad: "SF" });
  assert.equal(one.loadIfChanged(pad.id).pad, "SF");
  assert.equal(one.loadIfChanged(pad.id), null);
});

test("links push out the oldest links, and never one's own pad", () => {
  const store = browser().openTab();
  store.save(newPad("mine", AT, { changed: 0 }));
  for (let n = 1; n <= MOST_PADS + 2; n++) store.save(newPad(n, AT, { changed: n, shared: true }));
  const kept = store.recent().map(({ pad }) => pad);
  assert.deepEqual([kept.length, ...kept.slice(-2)], [MOST_PADS + 1, 3, "mine"]);
});

const FIRST_RELEASE = {
  "two-cities-pad": JSON.stringify(["S", "damaged", "SF"].map((pad) => ({ pad, at: AT }))),
};

test("the first release's pad is taken over once, with its past", () => {
  const { openTab } = browser(FIRST_RELEASE);
  openTab();
  const [{ id }, ...others] = openTab().recent();
  const { pad, past } = openTab().load(id);
  assert.deepEqual([pad, past, others], ["SF", [{ pad: "S", at: AT }], []]);
});

test("full storage says so, and loses nothing that it had", () => {
  const { storage, openTab } = browser(FIRST_RELEASE);
  storage.setItem = () => assert.fail("QuotaExceededError");
  assert.equal(openTab().save(newPad("S", AT)), false);
  assert.equal(storage.getItem("two-cities-pad"), FIRST_RELEASE["two-cities-pad"]);
});

test("forbidden or damaged storage holds no pads", () => {
  assert.deepEqual(new PadStore(() => assert.fail("SecurityError"), TEXT).recent(), []);
  const { openTab } = browser({ "two-cities-pad": "{", "two-cities-pad:1": "[]" });
  assert.deepEqual(openTab().recent(), []);
});

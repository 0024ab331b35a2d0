// Tiles, trees and cones, as the map, the panel and the rules page draw them.

import { h } from "../../site/js/dom.js";
import { inReadingOrder, treesOf } from "./grid.js";
import { called, LETTERS, placeLabel } from "./words.js";

const { icons } = JSON.parse(document.getElementById("content").textContent);
const TINTS = ["#ffb3a1", "#ffc985", "#ffe27a", "#97e0c0", "#98d1f7", "#cfb8f7", "#f9b4d4"];

const symbol = (name, file) =>
  h(
    "svg",
    { class: name, "aria-hidden": true },
    h("use", { href: new URL(file, import.meta.url).href }),
  );

/** A name from a host's own pack has no picture. */
export const drawIcon = (name) =>
  symbol("icon", Object.hasOwn(icons, name) ? icons[name] : "art.svg#signpost");

export const drawTree = () => symbol("tree", "art.svg#tree");

export const drawCone = (name) =>
  h(
    "span",
    { class: ["cone", name], "aria-hidden": true },
    symbol("shape", "art.svg#cone"),
    h("b", null, LETTERS[name]),
  );

export const drawWorth = (trees) =>
  h("span", { class: "worth", "aria-hidden": true }, drawTree(), trees);

/** A place keeps its tint wherever it is shown, and its lettering shrinks to fit. */
export function looksOf(name) {
  const sum = [...name].reduce((total, letter) => total * 3 + letter.codePointAt(0), 0);
  const shown = called(name);
  const longest = Math.max(...shown.split(" ").map((word) => word.length));
  return { tint: TINTS[sum % TINTS.length], letters: Math.max(longest, shown.length / 2.1) };
}

export const drawFace = ({ name, kind, facing }) =>
  h(
    "span",
    { class: ["face", kind, facing], vars: looksOf(name) },
    drawIcon(name),
    h("span", { class: "name", dir: "auto" }, called(name)),
  );

export const drawClosedLine = ({ x, y, facing }) =>
  h("div", { key: `line ${x} ${y}`, class: ["at closed-line", facing], vars: { x, y } });

export function drawCity(city) {
  const at = (kind, { x, y }, props, child) =>
    h("div", { key: `${kind} ${x} ${y}`, class: ["at", kind], vars: { x, y }, ...props }, child);
  const tile = (place) =>
    at("place", place, { role: "img", "aria-label": placeLabel(place) }, drawFace(place));
  return [
    h(
      "div",
      null,
      city.filter(({ facing }) => facing).map(drawClosedLine),
      city.map((place) => at("street", place)),
    ),
    h("div", null, city.toSorted(inReadingOrder).map(tile)),
    h(
      "div",
      null,
      treesOf(city).map((tree) => at("grove", tree, null, drawTree())),
    ),
  ];
}

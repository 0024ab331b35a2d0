// The small parts of the panel.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { drawIcon, looksOf } from "./pieces.js";
import { called } from "./words.js";

export const drawChip = (name) =>
  h(
    "span",
    { class: "chip", vars: looksOf(name) },
    drawIcon(name),
    h("span", { dir: "auto" }, called(name)),
  );

/** It stays in place while it cannot be used, and so keeps the focus. */
export const drawButton = (text, action, { primary = true, enabled = true, ...props } = {}) =>
  h(
    "button",
    {
      key: text,
      class: ["button", primary && "primary"],
      "aria-disabled": !enabled,
      onclick: enabled ? action : null,
      ...props,
    },
    text,
  );

/** The back of a tile in the mayor's hand. */
export function drawFlip({ table, choice, act }, location) {
  if (!table.may("flip", { location })) return null;
  const back = table.backOf(location);
  return h(
    "button",
    {
      class: ["flip", choice.turning === location && "shown"],
      "aria-label": fill(gettext("Turn %(location)s over to %(back)s"), {
        location: called(location),
        back: called(back),
      }),
      onclick: () => act.play("flip", { location }),
    },
    h("span", { class: "turn" }, "↻"),
    drawIcon(back),
    h("span", { dir: "auto" }, called(back)),
  );
}

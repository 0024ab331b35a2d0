// The tiles within reach, and the buttons that make a choice final.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { drawTile } from "./tiles.js";
import { tileName } from "./words.js";

export function drawHand(scene) {
  const { phase, step, round } = scene.table.view;
  const [tiles, actions] = phase === "pick" ? picking(scene) : placing(scene);
  return h(
    "section",
    { class: "hand", tabindex: -1, "aria-label": gettext("Hand") },
    h("div", { key: `${step} ${phase}`, class: ["rack", phase], "data-round": round }, tiles),
    h("div", { class: "actions" }, actions),
  );
}

function picking(scene) {
  const { table, choice, act } = scene;
  const { hand, picked } = table.view;
  if (picked.length > 0) {
    const kept = picked.map((tile) => tileButton(tile, { "aria-pressed": true, disabled: true }));
    return [myTiles(kept), hint(gettext("Secret until everyone has picked."))];
  }
  const tiles = hand.map((tile, index) =>
    tileButton(tile, {
      "aria-pressed": choice.picks.includes(index),
      onclick: () => act.change(() => choice.togglePick(index)),
    }),
  );
  const move = table.pickOf(choice.picks.map((index) => hand[index]));
  return [
    myTiles(tiles),
    [
      hint(fateOfTheRest(table)),
      moveButton(scene, move, gettext("Confirm pick"), "primary confirm"),
    ],
  ];
}

function fateOfTheRest(table) {
  const { passing } = table.view;
  if (passing === "discard") return gettext("The rest is discarded.");
  const neighbour = table.partnerIn(table.own[passing]) ?? 1 - table.me;
  return fill(gettext("The rest goes to %(player)s."), { player: table.nameOf(neighbour) });
}

function placing(scene) {
  const { table, choice } = scene;
  const { held, spot } = choice;
  const partners = ["left", "right"].map((side) => {
    const partner = table.partnerIn(table.own[side]);
    return (
      partner !== undefined && revealed(scene, partner, `theirs ${side}`, table.nameOf(partner))
    );
  });
  const tiles = [revealed(scene, table.me, "mine", gettext("Your tiles")), partners];

  const aimed = (fields) => spot && table.find({ ...fields, tile: held.tile, ...spot });
  const suggestion = aimed({ type: "suggest", owner: held?.owner });
  if (held && held.owner !== table.me) {
    return [tiles, moveButton(scene, suggestion, gettext("Suggest"), "primary confirm")];
  }
  const canSuggest = Boolean(table.find({ type: "suggest" }));
  if (table.own.owes.length === 0) {
    return [tiles, canSuggest && hint(gettext("Tap a partner’s tile to suggest a spot for it."))];
  }
  return [
    tiles,
    [
      canSuggest && moveButton(scene, suggestion, gettext("Suggest")),
      moveButton(scene, aimed({ type: "place" }), gettext("Place tile"), "primary confirm"),
    ],
  ];
}

function revealed({ table, choice, act }, owner, kind, caption) {
  const button = (tile, index) =>
    tileButton(tile, {
      key: `${tile} ${table.view.seats[owner].to_place.indexOf(tile) === index}`,
      "aria-pressed": choice.held?.owner === owner && choice.held.index === index,
      disabled: table.movesFor({ owner, tile }).length === 0,
      onclick: (event) =>
        act.change(() => choice.hold({ owner, tile, index }), event, ".front .spot"),
    });
  return h(
    "div",
    { class: ["tiles", kind], role: "group", "aria-label": caption },
    owner !== table.me && h("span", { class: "owner", "aria-hidden": true }, caption),
    table.view.seats[owner].to_place.map(button),
  );
}

const myTiles = (buttons) =>
  h("div", { class: "tiles mine", role: "group", "aria-label": gettext("Your tiles") }, buttons);

const tileButton = (tile, props) =>
  h(
    "button",
    { class: "in-hand", "aria-label": tileName(tile), ...props },
    drawTile(tile),
    h("span", { class: "caption" }, tileName(tile)),
  );

// Not `disabled`, which would throw the keyboard's focus off the button.
function moveButton({ choice, act }, move, text, kind) {
  const ready = Boolean(move) && !choice.sending;
  const onclick = () => ready && act.send(move);
  return h(
    "button",
    { key: text, class: ["button", kind], "aria-disabled": !ready, onclick },
    text,
  );
}

const hint = (text) => h("p", { class: "hint" }, text);

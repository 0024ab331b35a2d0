// The foot of the panel: what is in hand, and the button that ends the step.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { avatar } from "../match/players.js";
import { drawButton, drawChip, drawFlip } from "./chips.js";
import { samePairing } from "./table.js";
import { WAYS } from "./words.js";

const ARROWS = { north: "↑", east: "→", south: "↓", west: "←" };

export function drawControls(scene) {
  const tall = !scene.moment && scene.table.may("flip");
  return h("div", { class: ["controls", tall && "tall"] }, controlsOf(scene));
}

function controlsOf(scene) {
  const { moment, reveal, table, choice, act } = scene;
  const { spot, pairing, complete } = choice;
  if (moment) {
    const text = moment.done ? gettext("Continue") : gettext("Skip");
    // It appears where the vote was, so the second half of a double click is not meant for it.
    const skip = ({ detail }) => detail > 1 || reveal.skip();
    return drawButton(text, skip, { key: "skip", primary: moment.done });
  }
  if (table.may("cone")) {
    const confirm = () => act.play("cone", spot);
    const text = spot && !table.lastCone ? gettext("Put it here") : gettext("Confirm the cones");
    return drawButton(text, confirm, { enabled: Boolean(spot) });
  }
  if (table.may("miss")) return drawMisses(scene);
  if (table.may("bonus")) return drawBonus(scene);
  if (!table.pairs || !complete) return drawTray(scene);
  if (table.may("vote")) return drawVoting(scene);
  return drawButton(gettext("Confirm the plan"), () => act.play("plan", { pairing }));
}

function drawTray(scene) {
  const { table, choice, act } = scene;
  const item = (name) => {
    const props = {
      "aria-pressed": choice.held === name,
      "data-drags": name,
      onclick: () => act.change(() => choice.hold(name)),
    };
    const key = [name, table.backOf(name)].sort().join("\n");
    const chip = table.pairs ? h("button", props, drawChip(name)) : drawChip(name);
    return h("li", { key }, chip, drawFlip(scene, name));
  };
  const placed = table.pairs ? choice.pairing : table.view.plan;
  const loose = table.locations.filter((name) => !placed.includes(name));
  return loose.length > 0 && drawLocations(loose.map(item));
}

const drawLocations = (items) =>
  h("ul", { class: "tray", "aria-label": gettext("Locations") }, items);

function drawVoting({ table, choice, act }) {
  const { pairing } = choice;
  const settling = (value) => () => act.change(() => (choice.settling = value));
  if (choice.settling) {
    return [
      drawButton(gettext("Yes, settle"), () => act.play("settle", { pairing })),
      drawButton(gettext("Keep talking"), settling(false), { primary: false }),
    ];
  }
  const enabled = table.may("vote", { pairing });
  const again = enabled ? gettext("Change my vote") : gettext("Voted");
  const vote = () => act.play("vote", { pairing });
  const rivals = table.others.filter(
    (other, index, all) =>
      !other.pairing.includes(null) &&
      !samePairing(other.pairing, pairing) &&
      all.findIndex((each) => samePairing(each.pairing, other.pairing)) === index,
  );
  const adopt = (other) => {
    const label = fill(gettext("Copy %(player)s’s pairing"), { player: table.nameOf(other.seat) });
    const props = { key: other.seat, class: "button adopt", title: label, "aria-label": label };
    const face = avatar(table.envelope.seats[other.seat]);
    return h(
      "button",
      { ...props, onclick: () => act.adopt(other.pairing) },
      gettext("Copy"),
      face,
    );
  };
  return [
    rivals.map(adopt),
    drawButton(table.own.voted ? again : gettext("Vote"), vote, { key: "vote", enabled }),
    table.may("settle") && drawButton(gettext("Settle"), settling(true), { primary: !enabled }),
  ];
}

function drawMisses({ table, choice, act }) {
  const { held, spot } = choice;
  const item = (name) => {
    const onclick = () => act.change(() => (choice.held = name));
    const props = { "aria-pressed": held === name, onclick };
    return h("li", { key: name }, h("button", props, drawChip(name)));
  };
  const place = () => act.play("miss", { location: held, ...spot });
  return [
    drawLocations(table.view.misses.map(item)),
    drawButton(gettext("Place the miss"), place, { enabled: Boolean(spot) }),
  ];
}

function drawBonus({ table, choice, act }) {
  const { spot, facing } = choice;
  const turn = (way) =>
    drawButton(ARROWS[way], () => act.change(() => (choice.facing = way)), {
      primary: false,
      enabled: Boolean(spot) && table.may("bonus", { ...spot, facing: way }),
      "aria-label": fill(gettext("Face %(way)s"), { way: WAYS[way] }),
      "aria-pressed": way === facing,
    });
  const place = () => act.play("bonus", { ...spot, facing });
  return [
    drawLocations(h("li", null, drawChip(table.view.bonus))),
    h("div", { class: "facings" }, Object.keys(WAYS).map(turn)),
    drawButton(gettext("Place the Bonus tile"), place, { enabled: Boolean(spot) }),
  ];
}

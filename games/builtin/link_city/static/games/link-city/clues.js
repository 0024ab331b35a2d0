// A row for each cone: what is beside it, what this reader puts there, and what the others do.

import { h } from "../../site/js/dom.js";
import { fill, gettext, listed } from "../../site/js/i18n.js";
import { avatar } from "../match/players.js";
import { drawChip, drawFlip } from "./chips.js";
import { beside } from "./grid.js";
import { drawCone, drawIcon, drawWorth } from "./pieces.js";
import { besidePhrase, called, CONES, sentence, treesPhrase } from "./words.js";

export function drawClues(scene) {
  const { moment, table } = scene;
  const { cones, phase } = moment ?? table.view;
  if (!moment && !["cones", "plan", "guess"].includes(phase)) return null;
  return h(
    "ol",
    { class: ["clues", phase], "aria-label": gettext("Cones") },
    cones.map((cone, number) => drawRow(scene, cone, number)),
  );
}

function drawRow(scene, { name, spot }, number) {
  const { moment, table, camera } = scene;
  if (!spot) {
    const note = h("p", { class: "muted" }, gettext("Not on the map yet"));
    return h("li", { key: name, class: "clue idle" }, h("span", null, drawCone(name)), note);
  }
  const around = beside(moment?.before ?? table.view.city, spot);
  const label = sentence(CONES[name], besidePhrase(around), treesPhrase(spot.trees));
  const neighbour = (place) => h("span", { dir: "auto" }, drawIcon(place.name), called(place.name));
  return h(
    "li",
    { key: name, class: ["clue", name], "data-cone": !moment && table.pairs && number },
    h(
      "button",
      {
        class: "locate",
        title: gettext("Show on the map"),
        "aria-label": label,
        onclick: () => camera.lookAt(spot),
      },
      drawCone(name),
      drawWorth(spot.trees),
    ),
    h("p", { class: "neighbours", "aria-hidden": true }, around.map(neighbour)),
    moment
      ? drawOutcome(moment, number)
      : [drawSlot(scene, name, number), drawPicks(table, number)],
  );
}

function drawSlot(scene, cone, number) {
  const { table, choice, act } = scene;
  const planned = table.view.plan[number];
  if (planned) return h("div", { class: "slot" }, drawChip(planned));
  if (!table.pairs) return null;
  const name = choice.pairing[number];
  return h(
    "div",
    { class: "slot" },
    h(
      "button",
      {
        class: ["socket", !name && "vacant", choice.held && choice.held !== name && "inviting"],
        "aria-label": `${CONES[cone]}: ${called(name) ?? gettext("empty")}`,
        "aria-pressed": Boolean(name) && choice.held === name,
        "data-drags": name,
        onclick: () => act.tapCone(number),
      },
      name ? drawChip(name) : "?",
    ),
    name && drawFlip(scene, name),
  );
}

function drawPicks(table, number) {
  if (table.view.phase !== "guess" || table.others.length === 0) return null;
  const picks = table.others.filter(({ pairing }) => pairing[number]);
  const names = [...new Set(picks.map(({ pairing }) => pairing[number]))];
  const draw = (location) => {
    const backers = picks.filter(({ pairing }) => pairing[number] === location);
    const who = ({ seat, voted }) =>
      voted
        ? fill(gettext("%(player)s (voted)"), { player: table.nameOf(seat) })
        : table.nameOf(seat);
    const label = `${listed(backers.map(who))}: ${called(location)}`;
    return h(
      "span",
      { key: location, class: "pick", role: "img", title: label, "aria-label": label },
      backers.map(({ seat, voted }) =>
        h("span", { key: seat, class: voted && "voted" }, avatar(table.envelope.seats[seat])),
      ),
      h("span", { dir: "auto" }, called(location)),
    );
  };
  return h("p", { class: "picks" }, names.map(draw));
}

function drawOutcome({ reveal, plan }, number) {
  const [guess, planned] = [reveal.guess[number], plan[number]];
  const state = planned && (planned === guess ? "right" : "wrong");
  const words = {
    right: gettext("✓ A match"),
    wrong: fill(gettext("✕ It was %(planned)s"), { planned: called(planned) }),
  };
  return [
    h("div", { class: ["slot", state] }, drawChip(guess)),
    h("p", { key: state, class: ["picks", state] }, words[state]),
  ];
}

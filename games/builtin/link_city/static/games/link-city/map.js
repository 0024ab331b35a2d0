// The city, with the cones and the spots on offer.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { avatar } from "../match/players.js";
import { beside, inReadingOrder, sameCell } from "./grid.js";
import { drawCity, drawClosedLine, drawCone, drawFace, drawIcon, drawWorth } from "./pieces.js";
import { address, besidePhrase, called, CONES, sentence, treesPhrase } from "./words.js";

export function drawMap(scene) {
  const { moment, table, choice } = scene;
  const cones = (moment ?? table.view).cones.map((cone, number) => ({ ...cone, number }));
  return [
    drawCity((moment ?? table.view).city),
    h(
      "div",
      null,
      !moment &&
        choice.spot &&
        choice.facing &&
        drawClosedLine({ ...choice.spot, facing: choice.facing }),
      spotsOf(scene).map((spot) => drawSpot(scene, spot)),
    ),
    h(
      "div",
      null,
      cones.filter(({ spot }) => spot).map((cone) => (moment ? drawBet : drawMarker)(scene, cone)),
    ),
  ];
}

/** The cells that the map should show, and those that matter most. */
export function subjectOf(scene) {
  const { city, cones, spots = [], phase } = scene.moment ?? scene.table.view;
  const standing = cones.map(({ spot }) => spot).filter(Boolean);
  const cells = [...city, ...standing, ...spots, ...spotsOf(scene)];
  if (phase === "over") return [cells, []];
  return [cells, standing.length === cones.length ? standing : cells];
}

/** In reading order, which is the order of the tab key. */
function spotsOf({ moment, table }) {
  if (moment) return [];
  const moves = ["cone", "miss", "bonus"].flatMap((type) => table.offers(type));
  const spots = new Map(moves.map(({ x, y }) => [`${x} ${y}`, { x, y }]));
  return [...spots.values()].sort(inReadingOrder);
}

function drawSpot({ table, choice, act }, spot) {
  const { view } = table;
  const trees = view.spots.find((each) => sameCell(each, spot))?.trees;
  const chosen = sameCell(choice.spot, spot);
  const clue = trees && sentence(besidePhrase(beside(view.city, spot)), treesPhrase(trees));
  const cone = table.offers("cone")[0]?.cone;
  const tile = view.bonus
    ? { name: view.bonus, kind: "bonus", facing: chosen && choice.facing }
    : { name: choice.held, kind: "miss" };
  return h(
    "button",
    {
      key: `${spot.x} ${spot.y}`,
      class: "at spot",
      vars: spot,
      "aria-label": sentence(address(spot), clue),
      "aria-pressed": chosen,
      onclick: () => act.tapSpot(spot),
    },
    h("span", { class: "ghost" }, cone ? drawCone(cone) : drawFace(tile)),
    trees ? drawWorth(trees) : h("span", { class: "worth" }, "+"),
  );
}

function drawMarker({ table, choice, act }, { name: cone, spot, number }) {
  const { pairs, view, envelope } = table;
  const name = pairs ? choice.pairing[number] : view.plan[number];
  const lifts = table.may("lift", { cone });
  const label = sentence(CONES[cone], address(spot), treesPhrase(spot.trees), called(name));
  const picks = table.others.filter(({ pairing }) => pairing[number]);
  const props = {
    key: cone,
    class: ["at marker", cone, name && "filled", pairs && choice.held && "inviting"],
    vars: { x: spot.x, y: spot.y },
    role: !pairs && !lifts && "img",
    "aria-label": lifts ? fill(gettext("Lift: %(cone)s"), { cone: label }) : label,
    "data-cone": pairs && number,
    onclick: () => (lifts ? act.play("lift", { cone }) : pairs && act.tapCone(number)),
  };
  return h(
    pairs || lifts ? "button" : "div",
    props,
    name && drawFace({ name }),
    drawCone(cone),
    drawWorth(spot.trees),
    h(
      "span",
      { class: "opinions" },
      picks.map(({ seat, pairing }) =>
        h("span", { key: seat }, avatar(envelope.seats[seat]), drawIcon(pairing[number])),
      ),
    ),
  );
}

/** A cone in the reveal: the guess, until it is built or gives way to the mayor's choice. */
function drawBet({ moment }, { name: cone, spot, number }) {
  const [guess, plan] = [moment.reveal.guess[number], moment.plan[number]];
  const state = plan
    ? plan === guess
      ? "right"
      : "wrong"
    : number === moment.plan.length && "next";
  return h(
    "div",
    {
      key: cone,
      class: ["at marker filled", cone, state],
      vars: { x: spot.x, y: spot.y },
      "aria-hidden": true,
    },
    state !== "right" && drawFace(plan ? { name: plan, kind: "miss" } : { name: guess }),
    drawCone(cone),
    plan ? h("span", { class: "mark" }, plan === guess ? "✓" : "✕") : drawWorth(spot.trees),
  );
}

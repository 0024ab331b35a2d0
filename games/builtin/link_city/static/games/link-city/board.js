// The board of Link City. Each change redraws it from the envelope and the player's choice.

import { h, render } from "../../site/js/dom.js";
import { gettext } from "../../site/js/i18n.js";
import { keepingFocus } from "../match/focus.js";
import { mounting } from "../match/showing.js";
import { Actions } from "./actions.js";
import { Camera } from "./camera.js";
import { Choice } from "./choice.js";
import { drawClues } from "./clues.js";
import { drawControls } from "./controls.js";
import { allowDragging } from "./drag.js";
import { leadTheKeyboard } from "./keys.js";
import { logOf } from "./log.js";
import { drawMap, subjectOf } from "./map.js";
import { newsOf } from "./news.js";
import { promptOf, rolesOf, stageOf } from "./prompt.js";
import { Reveal } from "./reveal.js";
import { drawScore, resultOf } from "./score.js";
import { Table } from "./table.js";
import { tell } from "./telling.js";

export const talkative = true;

export const mount = mounting((root, { content, send, report, replaying }) => {
  const scene = { titles: content.titles, choice: new Choice(), reveal: new Reveal(draw) };
  render(root, drawFrame(scene));
  const [meadow, world, tally, panel] = [".meadow", ".world", ".tally", ".panel"].map((part) =>
    root.querySelector(part),
  );
  scene.act = new Actions(scene, send, draw);
  scene.camera = new Camera(meadow, world);
  allowDragging(root, (name, cone) => scene.act.put(name, cone));
  leadTheKeyboard(root, scene);

  function draw() {
    const moment = (scene.moment = scene.reveal.moment);
    const { envelope, view } = scene.table;
    keepingFocus(() => {
      render(world, drawMap(scene));
      render(tally, drawScore(scene));
      render(panel, drawClues(scene), drawControls(scene));
    });
    scene.camera.frame(...subjectOf(scene));
    report({
      stage: stageOf(scene),
      prompt: promptOf(scene),
      deferring: moment ? envelope.awaiting : [],
      roles: rolesOf(scene),
      log: logOf(scene),
      news: newsOf(scene),
      suspense: Boolean(moment),
      team: view.phase === "over" ? resultOf(scene) : null,
      scene,
    });
  }

  return {
    follow(envelope, afresh) {
      if (afresh) scene.choice = new Choice();
      scene.table = new Table(envelope);
      scene.choice.follow(scene.table, scene.act.sending);
      if (!replaying) scene.reveal.follow(envelope.view);
    },
    select(move) {
      scene.choice.select(move);
      if (scene.reveal.moment) scene.reveal.skip();
    },
    tell: (move) => tell(scene.table, move),
    draw,
  };
});

function drawFrame(scene) {
  const lens = (sign, label, onclick) =>
    h(
      "button",
      { class: "button", title: label, "aria-label": label, "data-repeats": true, onclick },
      sign,
    );
  const label = gettext("The city. Arrow keys move it, plus and minus zoom, and zero fits it.");
  return h(
    "div",
    { class: "link-city" },
    h(
      "div",
      { class: "meadow", role: "group", tabindex: 0, "aria-label": label },
      h("div", { class: "world" }),
      h(
        "div",
        { class: "lenses" },
        lens("+", gettext("Zoom in"), () => scene.camera.zoom(1.25)),
        lens("−", gettext("Zoom out"), () => scene.camera.zoom(0.8)),
        lens(h("span", { class: "corners" }), gettext("Show the whole city"), () =>
          scene.camera.fit(),
        ),
      ),
    ),
    h("div", { class: "tally" }),
    h("div", { class: "panel", role: "group", tabindex: -1, "aria-label": gettext("Your turn") }),
  );
}

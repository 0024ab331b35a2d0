// The board of Cities. Each change redraws it from the envelope and the player's choice.

import { h, render } from "../../site/js/dom.js";
import { mounting } from "../match/showing.js";
import { Choice } from "./choice.js";
import { drawGallery, drawInspector, drawMyCity, drawNeighbours } from "./cities.js";
import { drawDock } from "./dock.js";
import "./examples.js";
import { logOf } from "./log.js";
import { drawMarket } from "./market.js";
import { drawObjectives } from "./objectives.js";
import { promptOf, stageOf } from "./prompt.js";
import { drawMyCards } from "./scores.js";
import { Table } from "./table.js";
import { tell } from "./telling.js";

export const mount = mounting((root, { content, send, report, replaying }) => {
  let choice = new Choice();
  let table;
  let log;
  let drawing = false;

  const find = (selectors) => selectors.map((each) => root.querySelector(each)).find(Boolean);

  const act = {
    /** When a key press made the change, focus goes on to `next`, the following step. */
    change(edit, event, next) {
      edit();
      draw();
      if (event?.detail === 0) root.querySelector(next)?.focus();
    },
    /** Sends the moves in turn, as far as they are accepted. */
    async send(event, ...moves) {
      if (choice.sending) return;
      act.change(() => (choice.sending = true));
      for (const move of moves) if (!(await send(move))) break;
      act.change(() => (choice.sending = false));
      if (table.placing) root.querySelector(".my-city").scrollIntoView({ block: "nearest" });
      if (event.detail === 0 && !document.activeElement.matches(".spot")) {
        find(table.placing ? [".spot", ".dock .primary"] : [".market"])?.focus();
      }
    },
    /** Handlers that keep `choice[field]` at this value while their element is pointed at. */
    pointing(field, value) {
      const set = (to) => () => act.change(() => (choice[field] = to));
      const [on, off] = [set(value), set(null)];
      return { onmouseenter: on, onfocus: on, onclick: on, onmouseleave: off, onblur: off };
    },
    inspect(seat) {
      act.change(() => (choice.inspected = seat));
      root.querySelector(".inspector").showModal();
    },
  };

  document.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    if (key.toLowerCase() !== "r" || ctrlKey || metaKey || altKey || !table?.tileInHand) return;
    act.change(() => choice.rotate());
  });

  function draw() {
    // Removing a focused element fires its blur handler, which would draw again from within.
    if (drawing) return;
    const scene = { table, choice, act, replaying };
    const hadFocus = root.contains(document.activeElement);
    drawing = true;
    render(root, drawInspector(scene), drawTabletop(scene));
    drawing = false;
    // A control that has done its job is gone. The keyboard carries on from the dock.
    if (hadFocus && !root.contains(document.activeElement)) {
      root.querySelector(".dock")?.focus({ preventScroll: true });
    }
    report({
      stage: stageOf(table),
      prompt: promptOf(table, choice),
      scores: table.view.seats.map(({ score }) => score.total),
      log,
      scene,
    });
  }

  return {
    follow(envelope, afresh) {
      if (afresh) choice = Object.assign(new Choice(), { sending: choice.sending });
      table = new Table(envelope, content);
      log = logOf(table);
      choice.follow(table);
    },
    select: (move) => choice.select(move),
    tell: (move) => tell(table, move),
    draw,
  };
});

function drawTabletop(scene) {
  const { table, choice } = scene;
  if (table.view.phase === "over") return drawGallery(scene);
  return h(
    "div",
    {
      key: "tabletop",
      class: ["tabletop", table.own ? "seated" : "watching", table.placing && "placing"],
      "aria-busy": choice.sending,
    },
    drawObjectives(scene),
    drawMarket(scene),
    table.own && [drawMyCity(scene), drawDock(scene), drawMyCards(scene)],
    drawNeighbours(scene),
  );
}

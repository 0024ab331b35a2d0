// The board of Cities. Each change redraws it from the envelope and the player's choice.

import { h, render } from "../../site/js/dom.js";
import { keepingFocus } from "../match/focus.js";
import { mounting } from "../match/showing.js";
import { Choice } from "./choice.js";
import { drawGallery, drawInspector, drawMyCity, drawNeighbours } from "./cities.js";
import { drawDock } from "./dock.js";
import "./examples.js";
import { logOf } from "./log.js";
import { drawMarket } from "./market.js";
import { newsOf } from "./news.js";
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

  // Only within the board, so that typing in the chat or dictating turns nothing.
  root.addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    if (key.toLowerCase() !== "r" || ctrlKey || metaKey || altKey || !table?.tileInHand) return;
    act.change(() => choice.rotate());
  });

  function draw() {
    // Removing a focused element fires its blur handler, which would draw again from within.
    if (drawing) return;
    const scene = { table, choice, act, replaying };
    drawing = true;
    keepingFocus(() => render(root, drawInspector(scene), drawTabletop(scene)), ".dock");
    drawing = false;
    report({
      stage: stageOf(table),
      prompt: promptOf(table, choice),
      scores: table.view.seats.map(({ score }) => score.total),
      log,
      news: newsOf(table, choice),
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

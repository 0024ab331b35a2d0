// The board of Between Two Cities. Each change redraws it from the envelope and the player's choice.

import { render } from "../../site/js/dom.js";
import { keepingFocus } from "../match/focus.js";
import { mounting } from "../match/showing.js";
import { Choice } from "./choice.js";
import { drawGallery, drawInspector, drawMyCities, drawRing } from "./cities.js";
import { drawHand } from "./hand.js";
import { drawHoldings } from "./holdings.js";
import { logOf } from "./log.js";
import { newsOf } from "./news.js";
import { promptOf, stageOf, waitingBots } from "./prompt.js";
import { Table } from "./table.js";
import { tell } from "./telling.js";

export const mount = mounting((root, { send, report }) => {
  let choice = new Choice();
  let table;
  let log;
  let news;
  let drawing = false;

  const act = {
    /** When a key press made the change, focus goes on to `next`, the following step. */
    change(edit, event, next) {
      edit();
      draw();
      if (event?.detail === 0) root.querySelector(next)?.focus();
    },
    async send(move) {
      if (choice.sending) return;
      act.change(() => (choice.sending = true));
      await send(move);
      act.change(() => (choice.sending = false));
    },
    inspect(city) {
      act.change(() => (choice.inspected = city));
      root.querySelector("dialog").showModal();
    },
  };

  function draw() {
    // Removing a focused element fires its blur handler, which would draw again from within.
    if (drawing) return;
    const scene = { table, choice, act };
    const building = table.own && table.view.phase !== "over";
    const parts = [
      drawInspector(scene),
      table.view.holdings && drawHoldings(table),
      building ? [drawRing(scene), drawMyCities(scene), drawHand(scene)] : drawGallery(scene),
    ];
    drawing = true;
    keepingFocus(() => render(root, parts), ".hand");
    drawing = false;
    report({
      stage: stageOf(table),
      prompt: promptOf(table, choice),
      deferring: waitingBots(table),
      scores: table.view.seats.map(({ score }) => score),
      log,
      news,
      scene,
    });
  }

  return {
    follow(envelope, afresh) {
      if (afresh) choice = Object.assign(new Choice(), { sending: choice.sending });
      table = new Table(envelope);
      log = logOf(table);
      news = newsOf(table);
      choice.follow(table);
    },
    select: (move) => choice.select(move),
    tell: (move) => tell(table, move),
    draw,
  };
});

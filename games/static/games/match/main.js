// The match page of every game. A game plugs in with `games/<slug>/board.js`, which exports
//
//   mount(root, { content, send, report }) -> update(envelope)
//
// `content` is the game's `Board.content`. `update` gets each envelope once play has started.
// `send(move)` resolves to whether the move was stored; a refusal is shown here. Whenever it has
// drawn, the board calls `report` with
//
//   stage      how far the match is, in words
//   prompt     what this reader should do now, or null
//   deferring  optional: awaited seats that are in truth waiting for this reader
//   scores     each seat's live score
//   log        [{ key, content, heading }], oldest first, where content is text or made with `h`

import { Connection } from "./connection.js";
import "./dialogs.js";
import { showEnding } from "./ending.js";
import { showLog } from "./log.js";
import { showLink, showRefusal } from "./notices.js";
import { showSeats } from "./seats.js";
import { showStatus } from "./status.js";
import { showWaitingRoom } from "./waiting.js";

const page = document.getElementById("match");
const { mount } = await import(page.dataset.board);

let envelope;
let ratings;

const connection = new Connection(page.dataset, {
  onEnvelope: show,
  onRefusal: showRefusal,
  onLink: showLink,
});

const updateBoard = mount(document.getElementById("board"), {
  content: JSON.parse(document.getElementById("content").textContent),
  send: (move) => connection.send(move),
  report({ scores, log, ...words }) {
    showStatus(envelope, words);
    showSeats(envelope, scores);
    showLog(log);
  },
});

async function show(latest) {
  envelope = latest;
  page.dataset.status = envelope.status;
  document.getElementById("voided").hidden = !envelope.voided;
  showWaitingRoom(envelope);
  if (envelope.view) updateBoard(envelope);
  else showStatus(envelope);
  if (envelope.status === "finished") {
    ratings ??= await connection.ratings();
    showEnding(envelope, ratings ?? []);
  }
}

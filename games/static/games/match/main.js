// The match page of every game. A game plugs in with `games/<slug>/board.js`, which exports
//
//   mount(root, { content, send, report }) -> { update(envelope), show(move), tell(move) }
//
// `content` is the game's `Board.content`. `update` gets each envelope once play has started.
// `send(move)` resolves to whether the move was stored; a refusal is shown here. Whenever it has
// drawn, the board calls `report` with
//
//   stage      how far the match is, in words
//   prompt     what this reader should do now, or null
//   deferring  optional: awaited seats that are in truth waiting for this reader
//   scores     each seat's live score, unless the seats are one team
//   roles      optional: a word for a seat's part in this round, by seat
//   log        [{ key, content, heading }], oldest first, where content is text or made with `h`
//   news       [[key, sentence]] for a screen reader, which hears each once its key is new
//   suspense   optional: true while the board is still showing what the ending would give away
//   team       once a co-operative match is over: its `verdict`, a `summary` made with `h`, and a
//              `line` to copy that gives no answer away
//   scene      what the board was drawn from, which only the game's own guide reads
//
// `show` and `tell` take a move that is legal for the seat whose view the latest envelope holds.
// `tell` answers with it in words. `show` selects or lights it in place of any other selection, and
// sends nothing. If the envelope has `legal` moves, the reader may confirm it. If it has none, as
// in a replay, the move is merely drawn, until the next `update`. `show(null)` clears it.
// `mounting` in showing.js does the part of this that all boards share.
//
// A returning player's first `update` has the view of their last move, with no legal moves. What
// `log` or `news` gains with the next is listed for them: see since.js.
//
// The replay page also passes `replaying`: envelopes then come in any order, so the board plays no
// scene of its own between them, and a view may be the rules' `open_view`.
//
// A game that is played by talking also exports `talkative`, and its chat is always on show.
// Its guided first match is in `games/<slug>/guide.js`: see guide.js here.

import { announce } from "./announcer.js";
import { Chat } from "./chat.js";
import { showClocks } from "./clocks.js";
import { Connection } from "./connection.js";
import "./dialogs.js";
import { showEnding } from "./ending.js";
import { keepingFocus } from "./focus.js";
import { showLog } from "./log.js";
import { showLink, showRefusal } from "./notices.js";
import { newsOfSeats, showSeats } from "./seats.js";
import { noteReport, recall } from "./since.js";
import { showStatus } from "./status.js";
import { showWaitingRoom } from "./waiting.js";

const page = document.getElementById("match");
const { mount, talkative = false } = await import(page.dataset.board);
page.classList.toggle("talkative", talkative);

// Only a practice match loads what it alone needs.
const practice = document.getElementById("practice");
const { Hints } = practice ? await import("./hints.js") : {};
const guide = practice?.dataset.guide && (await (await import("./guide.js")).loadGuide(practice));
const { followCompetition } = document.getElementById("due") ? await import("./competition.js") : {};

let envelope;
let ratings;
let outcome = {};
let seenLive = false;

const chat = new Chat(
  (text) => connection.say(text),
  (on) => connection.reading(on),
);
const connection = new Connection(page.dataset, {
  onEnvelope: receive,
  onChat: (lines) => chat.hear(lines),
  onRefusal: showRefusal,
  onLink(isUp) {
    showLink(isUp);
    chat.reportReading();
  },
});

const board = mount(document.getElementById("board"), {
  content: JSON.parse(document.getElementById("content").textContent),
  send: (move) => connection.send(move),
  report({ scores, roles, log, news, suspense, team, scene, ...words }) {
    if (noteReport(envelope, { log, news })) return;
    showStatus(envelope, words);
    showSeats(envelope, scores, roles);
    showLog(log);
    announce([...newsOfSeats(envelope), ...news, [words.stage, words.stage]]);
    guide?.follow(envelope, scene);
    outcome = { suspense, team };
    conclude();
  },
});

const hints = Hints && new Hints(connection, board);
const note = document.getElementById("note");
if (note) import("./note.js").then(({ keepNote }) => keepNote(note, connection));

async function receive(latest) {
  envelope = latest;
  seenLive ||= envelope.status !== "finished";
  keepingFocus(show);
  if (envelope.status === "finished" && !outcome.team) {
    ratings ??= (await connection.ratings()) ?? [];
    conclude();
  }
}

function show() {
  page.dataset.status = envelope.status;
  document.getElementById("voided").hidden = !envelope.voided;
  showWaitingRoom(envelope);
  showClocks(envelope);
  chat.follow(envelope);
  hints?.follow(envelope);
  followCompetition?.(envelope);
  if (envelope.view) recall(board, envelope);
  if (envelope.view) return board.update(envelope);
  showStatus(envelope);
  announce(newsOfSeats(envelope));
}

function conclude() {
  const { suspense, team } = outcome;
  if (envelope.status !== "finished" || suspense) return;
  if (team || ratings) showEnding(envelope, { team, ratings, seenLive });
}

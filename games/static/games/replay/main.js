// The replay page of every game. It gives the game's own board an envelope for each position, with
// no moves on offer. The head of ../match/main.js describes a board.

import { h, render } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { copyOnClick } from "../match/clipboard.js";
import "../match/dialogs.js";
import { showLog } from "../match/log.js";
import { Analysis } from "./analysis.js";
import { Chart } from "./chart.js";
import { Moment } from "./moment.js";
import { Reel } from "./reel.js";
import { Transport } from "./transport.js";

const byId = (id) => document.getElementById(id);
const page = byId("replay");
const { ending, timeline } = JSON.parse(byId("story").textContent);
const { mount } = await import(page.dataset.board);
const last = timeline.length - 1;
const eyes = byId("eyes");
const forfeits = timeline.filter(({ move }) => move?.type === "forfeit");
const FORFEITS = {
  resigned: gettext("Next, %(player)s resigns."),
  timeout: gettext("Next, %(player)s runs out of time."),
  withdrawn: gettext("Next, an organiser withdraws %(player)s."),
};

let n;
let envelope;
let drawn;
let linking;
let visiting = false;

const transport = new Transport(timeline, seek);
const chart = new Chart(timeline, forfeits, "team" in page.dataset, (to) => transport.go(to));
byId("bot-lines").hidden = forfeits.length === 0;
const reel = new Reel(page.dataset.views, last, {
  onPage() {
    render(byId("refusal"));
    draw();
  },
  onFailure(words) {
    transport.pause();
    render(byId("refusal"), words);
  },
});
const board = mount(byId("board"), {
  content: JSON.parse(byId("content").textContent),
  replaying: true,
  async send(move) {
    moment.attempt(move);
    return false;
  },
  report({ stage, roles, log }) {
    render(byId("stage"), stage);
    chart.list(envelope.seq, envelope, ending.seat, roles);
    showLog(log);
  },
});
const moment = new Moment(page.dataset.decisions, board, (legal) => {
  page.classList.toggle("trying", legal.length > 0);
  board.update({ ...envelope, legal });
  board.show(null);
});
const analysis =
  byId("analysis") &&
  new Analysis(page.dataset, { ending, timeline }, moment, (position, seat) => {
    eyes.value = seat;
    drawn = null;
    visiting = true;
    transport.go(position);
  });

const asked = new URLSearchParams(location.search);
eyes.value = asked.get("eyes");
eyes.value ||= ending.seat ?? "all";
eyes.addEventListener("change", () => seek(n));
copyOnClick(byId("copy-link"), byId("link"));
let arriving = asked.has("analysis") && !asked.has("move");
seek(Number.parseInt(asked.get("move")) || 0);

function seek(to) {
  n = Math.min(last, Math.max(0, to));
  transport.follow(n, counted());
  chart.draw(n);
  link();
  offerBranch();
  draw();
}

function offerBranch() {
  const form = byId("branch");
  if (!form) return;
  form.hidden = n === last;
  form.elements.move.value = n;
  if (ending.seats[eyes.value] && eyes.value !== form.dataset.eyes) form.seat.value = eyes.value;
  form.dataset.eyes = eyes.value;
}

function counted() {
  return fill(gettext("Move %(n)s of %(last)s"), { n, last });
}

function draw() {
  const frame = reel.seek(eyes.value, n);
  byId("board").setAttribute("aria-busy", !frame);
  if (!frame || frame === drawn) return;
  drawn = frame;
  envelope = envelopeOf(frame);
  moment.follow(null);
  board.update(envelope);
  render(byId("ending-reasons"), envelope.ending?.reasons.join(" "));

  const next = timeline[n + 1];
  const own = next?.seat === envelope.seat && !forfeits.includes(next);
  if (own) board.show(next.move);
  render(byId("status"), h("strong", null, counted()), " · ", h("span", null, coming(next, own)));
  byId("status").ariaLive = transport.playing ? "off" : "polite";
  analysis?.follow(envelope.seat === analysis.seat ? n : null);
  if (visiting) moment.comeIntoView();
  if (arriving) byId("analysis")?.scrollIntoView({ block: "center" });
  visiting = arriving = false;
}

/** Another seat's move may be a secret from these eyes, so only its mover is named. */
function coming(next, own) {
  if (!next) return gettext("The match is over.");
  const { player } = ending.seats[next.seat];
  if (own)
    return fill(gettext("Next, %(player)s: %(move)s"), { player, move: board.tell(next.move) });
  const text = forfeits.includes(next)
    ? FORFEITS[next.move.reason]
    : gettext("Next, %(player)s moves.");
  return fill(text, { player });
}

function envelopeOf({ awaiting, view }) {
  const asThen = (occupant) => ({
    ...occupant,
    stand_in: n === last && occupant.stand_in,
    forfeit: forfeits.some((at) => at.seat === occupant.seat && at.n <= n) && occupant.forfeit,
    ...(n < last && { score: null, place: null }),
  });
  return {
    ...ending,
    status: n < last ? "playing" : "finished",
    ending: n < last ? null : ending.ending,
    seq: n,
    turn: n,
    seat: ending.seats[eyes.value]?.seat ?? null,
    seats: ending.seats.map(asThen),
    awaiting,
    view,
  };
}

function link() {
  const address = new URL(location);
  address.searchParams.set("move", n);
  address.searchParams.set("eyes", eyes.value);
  byId("link").value = address;
  byId("copy-link").textContent = gettext("Copy a link to this move");
  // Browsers refuse a page that changes its address too often, as scrubbing would.
  clearTimeout(linking);
  linking = setTimeout(() => history.replaceState(null, "", address), 300);
}

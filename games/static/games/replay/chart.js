// Scores over the match. Each line has its own dashes and mark, so colour is never the only cue.

import { h, render } from "../../site/js/dom.js";
import { gettext } from "../../site/js/i18n.js";
import { medal, nameplate, scoreClass } from "../match/players.js";

const [WIDTH, HEIGHT] = [260, 150];
const [LEFT, RIGHT, TOP, BOTTOM] = [26, 252, 8, 142];
const DASHES = ["none", "7 3", "1 4", "9 3 1 3", "3 3", "12 6", "7 3 1 3 1 3"];
const MARKS = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "M-4-4h8v8h-8z",
  "M0-5 5 4H-5z",
  "M0-5 5 0 0 5-5 0z",
  "M0 5 5-4H-5z",
  "M-2-5h4v3h3v4h-3v3h-4v-3h-3v-4h3z",
  "M-5-4 5 4v-8L-5 4z",
];

export class Chart {
  #timeline;
  #team;
  #top;
  #lines;
  #holder = document.getElementById("chart");

  /** A team has one line. `go(n)` is called with the position under a click. */
  constructor(timeline, forfeits, team, go) {
    [this.#timeline, this.#team] = [timeline, team];
    const most = timeline.reduce((best, { scores }) => Math.max(best, ...scores), 1);
    this.#top = Math.ceil(most / 10) * 10;
    this.#lines = (team ? [0] : [...timeline[0].scores.keys()]).map((seat) => {
      const last = timeline.length - 1;
      const left = forfeits.find((at) => team || at.seat === seat)?.n ?? last;
      return [this.#path(seat, 0, left), left < last && this.#path(seat, left, last)];
    });
    this.#holder.addEventListener("click", ({ clientX }) => {
      const { left, width } = this.#holder.getBoundingClientRect();
      const share = (((clientX - left) / width) * WIDTH - LEFT) / (RIGHT - LEFT);
      go(Math.round(share * (timeline.length - 1)));
    });
  }

  #x = (n) => LEFT + ((RIGHT - LEFT) * n) / (this.#timeline.length - 1);
  #y = (score) => BOTTOM - ((BOTTOM - TOP) * score) / this.#top;

  #path(seat, from, to) {
    const points = this.#timeline.slice(from, to + 1);
    const scoreAt = (n) => this.#timeline[n]?.scores[seat];
    const corners = points.filter(({ n }) => scoreAt(n) !== scoreAt(n - 1) || n === from || n === to);
    return `M${corners.map(({ n }) => `${this.#x(n)} ${this.#y(scoreAt(n))}`).join("L")}`;
  }

  draw(n) {
    const { scores } = this.#timeline[n];
    const rule = (score) => [
      h("path", { class: "rule", d: `M${LEFT} ${this.#y(score)}H${RIGHT}` }),
      h("text", { x: LEFT - 6, y: this.#y(score) + 3.5 }, score),
    ];
    render(
      this.#holder,
      h(
        "svg",
        {
          viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
          role: "img",
          "aria-label": gettext("Scores over the match. Those at this move are listed below."),
        },
        [0, this.#top / 2, this.#top].map(rule),
        h("path", { class: "cursor", d: `M${this.#x(n)} ${TOP}V${BOTTOM}` }),
        this.#lines.map(([d, forfeited], seat) =>
          series(seat, d, this.#x(n), this.#y(scores[seat]), forfeited),
        ),
      ),
    );
  }

  /** The players, which is also the key to the lines. */
  list(n, { seats, ending }, own, roles = {}) {
    const { scores } = this.#timeline[n];
    const row = (occupant, seat) =>
      h(
        "li",
        null,
        !this.#team &&
          h(
            "svg",
            { class: "key", viewBox: "0 -6 40 12", "aria-hidden": true },
            series(seat, "M0 0h40", 34, 0),
          ),
        nameplate(occupant, own),
        roles[seat] && h("span", { class: "role" }, roles[seat]),
        occupant.place && !this.#team && medal(occupant),
        h("strong", { class: scoreClass(ending, seat) }, scores[seat]),
      );
    render(document.getElementById("seats"), seats.map(row));
  }
}

const series = (seat, d, x, y, forfeited) =>
  h(
    "g",
    { class: "series", vars: { seat } },
    h("path", { d, "stroke-dasharray": DASHES[seat % DASHES.length] }),
    forfeited &&
      h("path", {
        class: "forfeited",
        d: forfeited,
        "stroke-dasharray": DASHES[seat % DASHES.length],
      }),
    h("path", { class: "now", d: MARKS[seat % MARKS.length], transform: `translate(${x} ${y})` }),
  );

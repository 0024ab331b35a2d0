// The chart of a seat's expected score at each of its decisions, with the costly ones marked.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";

const [WIDTH, HEIGHT] = [260, 110];
const [LEFT, RIGHT, TOP, BOTTOM] = [26, 252, 8, 102];

/** `end` is the last position, with the seat's `score` unless a bot finished for it. */
export function expectedScore(decisions, end, now, visit) {
  const known = decisions.filter(({ expected }) => expected !== null);
  if (known.length < 2) return null;
  const points = known.map(({ n, expected }) => [n, expected]);
  if (end.score !== null) points.push([end.n, end.score]);
  const scores = points.map(([, score]) => score);
  const low = Math.floor(Math.min(...scores) / 5) * 5;
  const high = Math.max(low + 10, low + Math.ceil((Math.max(...scores) - low) / 10) * 10);
  const x = (n) => LEFT + ((RIGHT - LEFT) * n) / end.n;
  const y = (score) => BOTTOM - ((BOTTOM - TOP) * (score - low)) / (high - low);

  function onclick({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    const away = ({ n }) => Math.abs(x(n) - ((clientX - left) / width) * WIDTH);
    visit(known.toSorted((a, b) => away(a) - away(b))[0].n);
  }
  const rule = (score) => [
    h("path", { class: "rule", d: `M${LEFT} ${y(score)}H${RIGHT}` }),
    h("text", { x: LEFT - 6, y: y(score) + 3.5 }, score),
  ];
  const mark = ({ n, expected }) =>
    h("path", { class: "costly", d: `M${x(n)} ${y(expected) + 5}l4.5-8h-9z` });
  const label = fill(gettext("The expected score goes from %(first)s to %(last)s."), {
    first: Math.round(scores[0]),
    last: Math.round(scores.at(-1)),
  });
  return h(
    "figure",
    { key: "expected", id: "expected" },
    h("figcaption", { class: "help" }, gettext("Expected final score. ▼ marks a costly move.")),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label, onclick },
      [low, (low + high) / 2, high].map(rule),
      now !== null && h("path", { class: "cursor", d: `M${x(now)} ${TOP}V${BOTTOM}` }),
      h("path", { class: "line", d: `M${points.map(([n, at]) => `${x(n)} ${y(at)}`).join("L")}` }),
      known.filter(({ flagged }) => flagged).map(mark),
    ),
  );
}

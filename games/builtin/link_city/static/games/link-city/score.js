// The team's trees, the title that they earn, and the next one within reach.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { treesOf } from "./grid.js";
import { drawTree } from "./pieces.js";
import { matchesOf, matchesPhrase, treesPhrase } from "./words.js";

const isUnearned = ({ envelope }) => envelope.ending?.bot_finished.length > 0;

export function drawScore({ table, moment, titles }) {
  const trees = moment ? treesOf(moment.city).length : table.view.trees;
  const title = titles.findLast((each) => each.trees <= trees);
  // The last title is a joke, which no city reaches.
  const next = !isUnearned(table) && titles.slice(0, -1).find((each) => each.trees > trees);
  const goal =
    next &&
    fill(gettext("%(more)s more for %(title)s"), { more: next.trees - trees, title: next.name });
  return h(
    "div",
    { class: "score" },
    h(
      "strong",
      { role: "img", "aria-label": treesPhrase(trees) },
      drawTree(),
      h("span", { key: trees }, trees),
    ),
    h("b", null, isUnearned(table) ? gettext("No title") : title.name),
    next && h("span", { class: "goal" }, goal),
    next &&
      h("span", {
        class: "progress",
        vars: { done: (trees - title.trees) / (next.trees - title.trees) },
      }),
  );
}

/** A block for each cone, matches first, so that it does not tell which cone was which. */
const blocks = (reveal) =>
  reveal.plan.map((_, n) => (n < matchesOf(reveal) ? "🟩" : "⬜")).join("");

/** For the ending, which this team shares. */
export function resultOf({ table, titles }) {
  const { view, envelope } = table;
  const forfeited = envelope.seats.some(({ forfeit }) => forfeit);
  const unearned = forfeited ? gettext("Forfeited") : gettext("Finished by a bot");
  const name = isUnearned(table) ? unearned : titles.find(({ id }) => id === view.title).name;
  const round = (reveal, index) =>
    h(
      "li",
      null,
      h("span", { class: "eyebrow" }, fill(gettext("Round %(round)s"), { round: index + 1 })),
      h(
        "span",
        { class: "pips", role: "img", "aria-label": matchesPhrase(reveal) },
        reveal.plan.map((_, n) => h("i", { class: n < matchesOf(reveal) && "right" })),
      ),
    );
  return {
    verdict: fill(gettext("%(title)s: %(trees)s"), { title: name, trees: treesPhrase(view.trees) }),
    summary: h("ol", { class: "rounds" }, view.reveals.map(round)),
    line: `${treesPhrase(view.trees)} · ${name} · ${view.reveals.map(blocks).join(" ")}`,
  };
}

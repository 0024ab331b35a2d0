// The strong bot's view of the reader's own decisions: asking for it, its progress and its verdicts.

import { h, render } from "../../site/js/dom.js";
import { fill, gettext, ngettext } from "../../site/js/i18n.js";
import { keepingFocus } from "../match/focus.js";
import { fetchJson, RETRY_AFTER } from "./fetching.js";

const POLL = 1_500;
const tenths = new Intl.NumberFormat(document.documentElement.lang, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

export class Analysis {
  #settings;
  #board;
  #visit;
  #found = JSON.parse(document.getElementById("analysed").textContent);
  #trouble = null;
  #n = null;
  #shown = "move";

  /** `visit(n)` is asked to show a position from the reader's own seat. */
  constructor(settings, board, visit) {
    [this.#settings, this.#board, this.#visit] = [settings, board, visit];
    this.#draw();
    this.#watch();
  }

  /** The position now on the board, or null if that is not seen from the reader's seat. */
  follow(n) {
    [this.#n, this.#shown] = [n, "move"];
    this.#draw();
  }

  async #fetch(options) {
    const answer = await fetchJson(this.#settings.analysis, options);
    this.#trouble = answer.detail;
    if (!answer.detail) this.#found = answer;
    this.#draw();
    this.#watch();
  }

  #watch() {
    if (this.#found?.status !== "working") return;
    setTimeout(() => this.#fetch(), this.#trouble ? RETRY_AFTER : POLL);
  }

  #draw() {
    const decision = this.#found?.decisions.find(({ n }) => n === this.#n);
    keepingFocus(() => {
      render(
        document.getElementById("findings"),
        this.#findings(),
        this.#trouble && h("p", { class: "notice error" }, this.#trouble),
      );
      render(document.getElementById("verdict"), decision && this.#comparison(decision));
    });
  }

  #findings() {
    if (!this.#found) return this.#askButton(gettext("Analyse my moves"));
    const { status, done, total, decisions, costliest } = this.#found;
    if (status === "failed") {
      const words = gettext("The analysis broke off. What was done is kept.");
      return [h("p", null, words), this.#askButton(gettext("Carry on"))];
    }
    if (status === "working") {
      const words = fill(gettext("%(done)s of %(total)s decisions judged"), { done, total });
      return h("label", null, words, h("progress", { value: done, max: total }));
    }
    const link = (decision) => this.#link(decision);
    return [
      h("p", { key: "summary" }, summary(decisions)),
      h(
        "ol",
        { class: "moments", "aria-label": gettext("Your costliest moments") },
        costliest.map((at) => link(decisions.find(({ n }) => n === at))),
      ),
      decisions.length > 0 &&
        h(
          "details",
          null,
          h("summary", null, gettext("Every decision")),
          h("ol", { class: "decisions" }, decisions.map(link)),
        ),
    ];
  }

  #askButton(text) {
    const headers = { "Content-Type": "application/json", "X-CSRFToken": this.#settings.csrfToken };
    const onclick = ({ detail }) =>
      detail > 1 || this.#fetch({ method: "POST", headers, body: "{}" });
    return h("button", { class: "button primary", onclick }, text);
  }

  #link(decision) {
    const { n, flagged } = decision;
    return h(
      "li",
      null,
      h(
        "button",
        { "aria-current": n === this.#n, onclick: () => this.#visit(n) },
        h("strong", null, fill(gettext("Move %(n)s"), { n })),
        h("span", { class: flagged ? "cost" : "muted" }, brief(decision)),
      ),
    );
  }

  #comparison(decision) {
    const option = (which, label) =>
      h(
        "button",
        {
          "aria-pressed": this.#shown === which,
          onclick: () => {
            this.#board.show(decision[(this.#shown = which)]);
            this.#draw();
          },
        },
        h("span", { class: "eyebrow" }, label),
        this.#board.tell(decision[which]),
      );
    return [
      h("p", { class: decision.flagged && "cost" }, verdict(decision)),
      !agreed(decision) && [
        option("move", gettext("Your move")),
        option("best", gettext("The strong bot’s")),
      ],
    ];
  }
}

const agreed = ({ move, best }) => JSON.stringify(move) === JSON.stringify(best);

const figures = ({ cost, error }) => ({ cost: tenths.format(cost), error: tenths.format(error) });

function summary(decisions) {
  const counts = { all: decisions.length, same: decisions.filter(agreed).length };
  const flagged = decisions.filter((decision) => decision.flagged).length;
  const same = gettext("The strong bot chose as you did in %(same)s of %(all)s decisions.");
  const costly =
    flagged === 0
      ? gettext("None was clearly worse than its choice.")
      : ngettext("One was clearly worse.", "%(flagged)s were clearly worse.", flagged);
  return `${fill(same, counts)} ${fill(costly, { flagged })}`;
}

function brief(decision) {
  if (decision.flagged) return fill(gettext("cost about %(cost)s"), figures(decision));
  return agreed(decision) ? gettext("the same choice") : gettext("too close to call");
}

function verdict(decision) {
  if (agreed(decision)) return gettext("The strong bot would have made your move too.");
  const text = decision.flagged
    ? gettext("Your move cost about %(cost)s points, give or take %(error)s.")
    : gettext("Too close to call: about %(cost)s points, give or take %(error)s.");
  return fill(text, figures(decision));
}

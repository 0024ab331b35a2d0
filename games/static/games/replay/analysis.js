// The strong bot's view of one seat's decisions: asking for it, its progress and its verdicts.

import { h, render } from "../../site/js/dom.js";
import { fill, gettext, ngettext } from "../../site/js/i18n.js";
import { keepingFocus } from "../match/focus.js";
import { expectedScore } from "./expected-score.js";
import { fetchJson, RETRY_AFTER } from "./fetching.js";
import { agreed, figures } from "./moment.js";

const POLL = 1_500;

export class Analysis {
  #settings;
  #story;
  #moment;
  #visit;
  #select = document.querySelector("#analysis select");
  #found = JSON.parse(document.getElementById("analysed").textContent);
  #trouble = null;
  #timer;
  #n = null;

  /** `visit(n, seat)` is asked to show a position from that seat. */
  constructor(settings, story, moment, visit) {
    [this.#settings, this.#story, this.#moment] = [settings, story, moment];
    this.#visit = (n) => visit(n, this.seat);
    this.#select.value = this.#select.querySelector("[selected]").value;
    this.#select.addEventListener("change", () => {
      this.#found = undefined;
      this.follow(null);
      this.#fetch();
    });
    this.#draw();
    this.#watch();
  }

  get seat() {
    return Number(this.#select.value);
  }

  get #own() {
    return this.seat === this.#story.ending.seat;
  }

  /** The position now on the board, or null if that is not seen from the analysed seat. */
  follow(n) {
    this.#n = n;
    this.#showMoment();
    this.#draw();
  }

  #showMoment() {
    const decision = this.#found?.decisions.find(({ n }) => n === this.#n);
    this.#moment.follow(decision, this.seat, this.#own);
  }

  async #fetch() {
    const [seat, address] = [this.seat, new URL(this.#settings.analysis, location)];
    address.searchParams.set("seat", seat);
    const answer = await fetchJson(address);
    if (seat !== this.seat) return;
    const unasked = answer.code === "not_found";
    this.#trouble = unasked ? null : answer.detail;
    if (!this.#trouble) this.#found = unasked ? null : answer;
    if (!this.#moment.shows) this.#showMoment();
    this.#draw();
    this.#watch();
  }

  #watch() {
    clearTimeout(this.#timer);
    if (this.#found?.status !== "working" && !this.#trouble) return;
    this.#timer = setTimeout(() => this.#fetch(), this.#trouble ? RETRY_AFTER : POLL);
  }

  #draw() {
    keepingFocus(() =>
      render(
        document.getElementById("findings"),
        this.#findings(),
        this.#trouble && h("p", { class: "notice error" }, this.#trouble),
      ),
    );
  }

  #findings() {
    if (this.#found === undefined) return null;
    if (!this.#found)
      return askButton(this.#own ? gettext("Analyse my moves") : gettext("Analyse their moves"));
    const { status, done, total, decisions, costliest } = this.#found;
    if (status === "failed") {
      const words = gettext("The analysis broke off. What was done is kept.");
      return [h("p", null, words), askButton(gettext("Carry on"))];
    }
    if (status === "working") {
      const words = fill(gettext("%(done)s of %(total)s decisions judged"), { done, total });
      return [h("label", null, words, h("progress", { value: done, max: total })), this.#chart()];
    }
    const link = (decision) => this.#link(decision);
    const first = this.#own ? gettext("Go to your costliest move") : gettext("Go to the costliest");
    const onclick = () => this.#visit(costliest[0]);
    return [
      h("p", { key: "summary" }, summary(decisions)),
      costliest.length > 0 &&
        h("button", { type: "button", class: "button primary", onclick }, first),
      this.#chart(),
      h(
        "ol",
        { class: "moments", "aria-label": gettext("The costliest moments") },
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

  #chart() {
    const { ending, timeline } = this.#story;
    const own = this.#found.status === "done" && !ending.ending.bot_finished.includes(this.seat);
    const end = { n: timeline.length - 1, score: own ? ending.seats[this.seat].score : null };
    return expectedScore(this.#found.decisions, end, this.#n, this.#visit);
  }

  #link(decision) {
    const { n, flagged } = decision;
    return h(
      "li",
      null,
      h(
        "button",
        { type: "button", "aria-current": n === this.#n, onclick: () => this.#visit(n) },
        h("strong", null, fill(gettext("Move %(n)s"), { n })),
        h("span", { class: flagged ? "cost" : "muted" }, brief(decision)),
      ),
    );
  }
}

const askButton = (text) => h("button", { key: "ask", class: "button primary" }, text);

function summary(decisions) {
  const counts = { all: decisions.length, same: decisions.filter(agreed).length };
  const flagged = decisions.filter((decision) => decision.flagged).length;
  const same = gettext("The strong bot chose the same in %(same)s of %(all)s decisions.");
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

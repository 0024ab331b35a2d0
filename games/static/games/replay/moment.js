// One analysed decision, above the board. A costly one can be tried again before its answer shows.

import { h, render } from "../../site/js/dom.js";
import { fill, gettext, pgettext } from "../../site/js/i18n.js";
import { keepingFocus } from "../match/focus.js";
import { rate, sameMove } from "./attempts.js";
import { fetchJson } from "./fetching.js";

const tenths = new Intl.NumberFormat(document.documentElement.lang, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});
const RATINGS = {
  best: gettext("Well found: that is the strong bot’s move."),
  "as-good": gettext("Well found: that is about as good as the strong bot’s move."),
  better: gettext("That is better, but there is a stronger move still."),
  same: gettext("That is the move that was played."),
  "no-better": gettext("That is not among the better moves that the strong bot found."),
};

export const agreed = ({ move, best }) => sameMove(move, best);

export const figures = ({ cost, error }) => ({
  cost: tenths.format(cost),
  error: tenths.format(error),
});

export class Moment {
  #holder = document.getElementById("verdict");
  #address;
  #board;
  #offer;
  #choices = new Map();
  #at = null;

  /** `offer(legal)` lets the reader make one of those moves on the board. */
  constructor(address, board, offer) {
    [this.#address, this.#board, this.#offer] = [address, board, offer];
  }

  /** `decision` is that seat's in the position on the board, if it has one. */
  follow(decision, seat, own) {
    if (this.#at?.trying) this.#offer([]);
    this.#at = decision && { decision, seat, own, revealed: !decision.flagged, shown: "move" };
    this.#draw();
  }

  get shows() {
    return Boolean(this.#at);
  }

  /** The reader has made this move on the board. */
  attempt(move) {
    if (!this.#at?.trying) return;
    const rating = rate(this.#at.decision, move);
    const revealed = this.#at.revealed || rating === "best" || rating === "as-good";
    const shown = rating === "best" ? "best" : null;
    this.#settle({ words: RATINGS[rating], revealed, shown }, move);
    // The board scrolls and takes the focus once its move is answered.
    setTimeout(() => this.comeIntoView());
  }

  comeIntoView() {
    scrollTo(0, 0); // From further down, a verdict that sticks would count as in view.
    this.#holder.scrollIntoView();
    this.#holder.focus({ preventScroll: true });
  }

  #settle(changes, move) {
    Object.assign(this.#at, { trying: false }, changes);
    this.#offer([]);
    this.#board.show(move);
    this.#draw();
  }

  async #tryAgain() {
    const at = this.#at;
    const address = new URL(this.#address, location);
    address.searchParams.set("seat", at.seat);
    const answer = this.#choices.get(at.seat) ?? (await fetchJson(address));
    if (answer.results) this.#choices.set(at.seat, answer);
    if (at !== this.#at) return;
    const choice = answer.results?.find(({ n }) => n === at.decision.n);
    const words = choice ? gettext("Make a better move on the board.") : answer.detail;
    Object.assign(at, { trying: Boolean(choice), words });
    if (choice) this.#offer(choice.offered);
    this.#draw();
    this.#holder.focus({ preventScroll: true });
  }

  #draw() {
    keepingFocus(() => render(this.#holder, this.#at && this.#parts(this.#at)));
  }

  #parts({ decision, own, revealed, trying, words, shown }) {
    const show = (which) => () =>
      this.#settle({ revealed: true, shown: which, words: null }, decision[which]);
    const option = (which, label) =>
      h(
        "button",
        { key: which, class: "option", "aria-pressed": shown === which, onclick: show(which) },
        h("span", { class: "eyebrow" }, label),
        this.#board.tell(decision[which]),
      );
    const button = (key, kind, onclick, text) =>
      h("button", { key, class: ["button", kind], onclick }, text);
    const compared = revealed && !trying && !agreed(decision);
    return [
      h(
        "p",
        { class: decision.flagged && !words && "cost", role: "status" },
        words ?? verdict(decision, own),
      ),
      compared && [
        option(
          "move",
          own ? pgettext("the move that you made", "Your move") : gettext("The move played"),
        ),
        option("best", gettext("The strong bot’s")),
      ],
      !revealed &&
        !trying &&
        button("again", "primary", () => this.#tryAgain(), gettext("Try again")),
      !revealed &&
        button("answer", trying && "whole", show("best"), gettext("Show the better move")),
    ];
  }
}

function verdict(decision, own) {
  if (agreed(decision)) return gettext("The strong bot would have made this move too.");
  if (!decision.flagged) {
    const close = gettext("Too close to call: about %(cost)s points, give or take %(error)s.");
    return fill(close, figures(decision));
  }
  const text = own
    ? gettext("Your move cost about %(cost)s points, give or take %(error)s.")
    : gettext("This move cost about %(cost)s points, give or take %(error)s.");
  return fill(text, figures(decision));
}

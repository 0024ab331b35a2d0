// The Hint button of a practice match. The answer is shown on the board, to confirm or ignore.

import { fill, gettext } from "../../site/js/i18n.js";
import { showRefusal } from "./notices.js";

const BETWEEN_LOOKS = 300;
const button = document.getElementById("hint");
const words = document.getElementById("hint-words");

export class Hints {
  #connection;
  #board;
  #envelope;
  #asking = false;

  constructor(connection, board) {
    [this.#connection, this.#board] = [connection, board];
    button.addEventListener("click", () => this.#ready && this.#take());
  }

  follow(envelope) {
    if (envelope.seq !== this.#envelope?.seq && !this.#asking) words.replaceChildren();
    this.#envelope = envelope;
    this.#drawButton();
  }

  get #ready() {
    return this.#envelope.legal.length > 0 && !this.#asking;
  }

  #drawButton() {
    button.hidden = this.#envelope.seat === null || this.#envelope.status !== "playing";
    button.ariaDisabled = !this.#ready;
  }

  async #take() {
    this.#asking = true;
    this.#drawButton();
    words.textContent = gettext("Thinking…");
    const hint = await this.#fetch();
    this.#asking = false;
    this.#drawButton();
    if (!hint) return words.replaceChildren();
    this.#board.show(hint.move);
    const text = hint.reason ? gettext("Hint: %(move)s (%(reason)s)") : gettext("Hint: %(move)s");
    words.textContent = fill(text, { move: this.#board.tell(hint.move), reason: hint.reason });
  }

  /** If others move meanwhile, it asks again. It ends with nothing once this reader has moved. */
  async #fetch() {
    const { turn } = this.#envelope;
    const wanted = () => this.#envelope.turn === turn && this.#envelope.legal.length > 0;
    let answer = await this.#connection.askForHint();
    while (wanted()) {
      const { status, seq, detail } = answer?.body ?? {};
      if (!answer?.ok || status === "failed") {
        return showRefusal(detail ?? gettext("No hint can be had just now. Try again."));
      }
      if (status === "ready" && seq === this.#envelope.seq) return answer.body;
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_LOOKS));
      if (!wanted()) return;
      answer = await (status === "dropped"
        ? this.#connection.askForHint()
        : this.#connection.readHint());
    }
  }
}

// Envelopes in, moves out: over the socket while it lives, and over HTTP while it does not.

import { gettext } from "../../site/js/i18n.js";
import { LiveSocket } from "../../site/js/socket.js";

const ANSWER_WITHIN = 4_000;

export class Connection {
  #api;
  #query;
  #csrfToken;
  #listener;
  #socket;
  #envelope = null;
  #pending = null;

  /** The listener has `onEnvelope(envelope)`, `onChat(lines)`, `onRefusal(detail)`, `onLink(isUp)`. */
  constructor({ id, csrfToken }, listener) {
    const invitation = new URLSearchParams(location.search).get("invitation");
    this.#query = invitation ? `?${new URLSearchParams({ invitation })}` : "";
    this.#api = `/api/v1/matches/${id}/`;
    this.#csrfToken = csrfToken;
    this.#listener = listener;
    const query = new URLSearchParams({ chat: true, ...(invitation && { invitation }) });
    this.#socket = new LiveSocket(`/ws/matches/${id}/?${query}`, {
      onMessage: (message) => {
        if (message.type === "view") this.#accept(message);
        if (message.type === "chat") listener.onChat(message.lines);
        if (message.type === "error") this.#refuse(message);
      },
      onOpen: () => listener.onLink(true),
      onLost: () => {
        listener.onLink(false);
        if (this.#pending) this.#post(this.#pending);
        else this.#catchUp();
      },
      onWake: () => this.#catchUp(),
    });
  }

  /** Resolves to whether the move was stored. While one is in flight, no other is taken. */
  send(move) {
    if (this.#pending) return Promise.resolve(false);
    return new Promise((resolve) => {
      // The server knows a move by its turn, so sending it again can never play it twice.
      const pending = (this.#pending = { turn: this.#envelope.turn, move, resolve });
      if (this.#socket.send({ type: "move", turn: pending.turn, move })) {
        pending.timer = setTimeout(() => this.#socket.restart(), ANSWER_WITHIN);
      } else {
        this.#post(pending);
      }
    });
  }

  /** Resolves to why the line was not taken, or to null. */
  async say(text) {
    const answer = await this.#submit("chat/", { text });
    if (!answer?.ok) return answer?.body.detail ?? gettext("That was not sent. Try again.");
    this.#listener.onChat([answer.body]);
    return null;
  }

  readNote() {
    return this.#request("note/");
  }

  saveNote(text) {
    return this.#submit("note/", { text }, { method: "PUT", keepalive: true });
  }

  reading(on) {
    this.#socket.send({ type: "reading", on });
  }

  /** Each resolves to `{ ok, body }`, or to null if the server did not answer. */
  askForHint() {
    return this.#submit("hint/", {});
  }

  readHint() {
    return this.#request("hint/");
  }

  /** Null if they could not be fetched. */
  async ratings() {
    const answer = await this.#request("ratings/");
    return answer?.ok ? answer.body.results : null;
  }

  async #post(pending) {
    clearTimeout(pending.timer);
    const answer = await this.#submit("moves/", { turn: pending.turn, move: pending.move });
    if (answer?.ok) this.#accept(answer.body);
    if (this.#pending !== pending) return;
    if (answer) {
      this.#refuse(answer.body);
      this.#catchUp();
    } else {
      clearTimeout(pending.timer);
      pending.timer = setTimeout(() => this.#post(pending), ANSWER_WITHIN);
    }
  }

  async #catchUp() {
    const answer = await this.#request("view/");
    if (answer?.ok) this.#accept(answer.body);
  }

  #submit(path, body, options) {
    return this.#request(path, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": this.#csrfToken },
      body: JSON.stringify(body),
      ...options,
    });
  }

  /** Null when the server gave no verdict, which is worth another try. */
  async #request(path, options) {
    try {
      const signal = AbortSignal.timeout(ANSWER_WITHIN);
      const response = await fetch(this.#api + path + this.#query, { ...options, signal });
      return response.status < 500 ? { ok: response.ok, body: await response.json() } : null;
    } catch {
      return null;
    }
  }

  #accept(envelope) {
    if (envelope.seq < this.#envelope?.seq) return;
    this.#envelope = envelope;
    this.#listener.onEnvelope(envelope);
    if (envelope.turn > this.#pending?.turn) this.#settle(true);
  }

  #refuse({ detail }) {
    this.#listener.onRefusal(detail ?? gettext("That move was not accepted."));
    if (this.#pending) this.#settle(false);
  }

  #settle(stored) {
    clearTimeout(this.#pending.timer);
    this.#pending.resolve(stored);
    this.#pending = null;
  }
}

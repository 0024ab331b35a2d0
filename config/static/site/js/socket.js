// A WebSocket that comes back by itself, and notices when it has died without a word.

const PING_EVERY = 15_000;
const PONG_WITHIN = 5_000;
const FIRST_RETRY = 400;
const SLOWEST_RETRY = 10_000;

export class LiveSocket {
  #url;
  #listener;
  #socket = null;
  #failures = 0;
  #timer;

  /** The listener may have `onMessage(data)`, `onOpen()`, `onLost()` and `onWake()`. */
  constructor(path, listener) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#listener = listener;
    addEventListener("online", () => this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
    this.#connect();
  }

  /** Says whether the message left. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /** Gives this connection up, with whatever it might still deliver, and makes another. */
  restart() {
    if (this.#socket) {
      Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
      this.#socket = null;
    }
    // Jitter keeps a restarted server from meeting all its clients at once.
    const pause = Math.min(FIRST_RETRY * 2 ** this.#failures++, SLOWEST_RETRY);
    this.#after(pause * (0.5 + Math.random() / 2), () => this.#connect());
    this.#listener.onLost?.();
  }

  #connect() {
    this.#socket = Object.assign(new WebSocket(this.#url), {
      onopen: () => this.#listener.onOpen?.(),
      onmessage: ({ data }) => this.#receive(JSON.parse(data)),
      onclose: () => this.restart(),
    });
    this.#after(PING_EVERY, () => this.restart());
  }

  #receive(message) {
    // Any page then tells why, and until when.
    if (["suspended", "game_unavailable"].includes(message.code)) return location.reload();
    // A server that refuses us and hangs up must not be asked again at full speed.
    if (message.type !== "error") this.#failures = 0;
    this.#after(PING_EVERY, () => this.#ping());
    if (message.type !== "pong") this.#listener.onMessage(message);
  }

  #ping() {
    if (this.send({ type: "ping" })) this.#after(PONG_WITHIN, () => this.restart());
  }

  #wake() {
    if (this.#socket) this.#ping();
    else this.#connect();
    this.#listener.onWake?.();
  }

  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}

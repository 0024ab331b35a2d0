// Talk at the table. The form is never redrawn, so nothing that arrives disturbs a draft.

import { h, render } from "../../site/js/dom.js";
import { gettext } from "../../site/js/i18n.js";
import { keepDraft } from "../chat/draft.js";
import { avatar } from "./players.js";

const READING_TIME = 5_000;
const [chat, list, form, note, peek, unread] = [
  "",
  "-lines",
  "-form",
  "-note",
  "-peek",
  "-unread",
].map((part) => document.getElementById(`chat${part}`));
const toggles = document.querySelectorAll("[aria-controls=chat]");
const reasons = JSON.parse(document.getElementById("reasons")?.textContent ?? "{}");

export class Chat {
  #say;
  #onReading;
  #details;
  #storeDraft = form && keepDraft(form);
  #inView = false;
  #removed = new Set();
  #lines = null;
  #envelope = {};
  #refusal = null;
  #sending = false;
  #following = true;
  #unread = Number(unread?.textContent);
  #timer;

  /**
   * `say(text)` resolves to why the line was refused, or to null. `onReading(on)` is told whether
   * the lines are on screen. `details(line)` gives more to draw beside its speaker.
   */
  constructor(say, onReading, details = () => null) {
    this.#say = say;
    this.#onReading = onReading;
    this.#details = details;
    // Someone who is not signed in has no form.
    form?.addEventListener("submit", (event) => this.#submit(event));
    form?.addEventListener("input", () => this.#explain(null));
    for (const toggle of toggles) toggle.addEventListener("click", () => this.#toggle());
    chat.addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && chat.classList.contains("open")) this.#toggle();
    });
    list.addEventListener("scroll", () => {
      this.#following = list.scrollHeight - list.scrollTop - list.clientHeight < 24;
    });
    new ResizeObserver(() => this.#scroll()).observe(list);
    new IntersectionObserver((changes) => {
      this.#inView = changes.at(-1).isIntersecting;
      this.reportReading();
    }).observe(list);
    document.addEventListener("visibilitychange", () => this.reportReading());
  }

  reportReading() {
    if (form) this.#onReading(this.#inView && !document.hidden);
  }

  remove(numbers) {
    for (const number of numbers) this.#removed.add(number);
    this.hear([]);
  }

  scrollTo(number) {
    this.#following = false;
    list.querySelector(`[data-number="${number}"]`)?.scrollIntoView({ block: "nearest" });
  }

  follow(envelope) {
    const changed = envelope.silence !== this.#envelope?.silence;
    this.#envelope = envelope;
    this.#explain(changed ? null : this.#refusal);
  }

  /** The first lines to come are the backlog, which is no news. */
  hear(lines) {
    const news = lines.filter(({ number }) => this.#lines && !this.#lines.has(number));
    this.#lines ??= new Map();
    for (const line of lines) this.#lines.set(line.number, line);
    for (const number of this.#removed) this.#lines.delete(number);
    const all = [...this.#lines.values()].sort((a, b) => a.number - b.number);
    render(
      list,
      all.map((line) =>
        h("p", { key: line.number, "data-number": line.number }, drawLine(line, this.#details(line))),
      ),
    );
    this.#scroll();
    if (unread && news.length > 0 && list.clientHeight === 0) this.#announce(news);
  }

  #announce(news) {
    unread.textContent = this.#unread += news.length;
    render(peek, h("p", { key: news.at(-1).number }, drawLine(news.at(-1))));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => render(peek), READING_TIME);
  }

  #toggle() {
    const open = chat.classList.toggle("open");
    for (const toggle of toggles) toggle.setAttribute("aria-expanded", open);
    [this.#unread, this.#following, unread.textContent] = [0, true, ""];
    render(peek);
    const heir = open ? list : [...toggles].find((toggle) => toggle.checkVisibility());
    heir?.focus({ preventScroll: true });
  }

  #scroll() {
    if (this.#following) list.scrollTop = list.scrollHeight;
  }

  async #submit(event) {
    event.preventDefault();
    const field = form.elements.text;
    const text = field.value;
    if (this.#sending || this.#envelope?.silence || !text.trim()) return;
    this.#sending = this.#following = true;
    const refusal = await this.#say(text);
    this.#sending = false;
    // Whatever was typed while the line was on its way is kept.
    if (!refusal && field.value.startsWith(text)) field.value = field.value.slice(text.length);
    this.#storeDraft();
    this.#explain(refusal);
  }

  #explain(refusal) {
    this.#refusal = refusal;
    if (!form) return;
    const { silence, seat, status } = this.#envelope;
    const apart = seat === null && ["open", "playing"].includes(status);
    const room = apart ? gettext("Players read what spectators say only after the match.") : null;
    render(note, refusal ?? reasons[silence] ?? room);
    note.classList.toggle("refused", Boolean(refusal));
    form.querySelector(".primary").setAttribute("aria-disabled", Boolean(silence));
  }
}

const drawLine = ({ seat, player, room, bot, text }, details) => [
  seat !== null && avatar({ seat, player }),
  h("b", null, player),
  " ",
  // A built-in bot's name says what it is, and no account's name has a space.
  bot && !player.includes(" ") && [h("span", { class: "badge" }, gettext("bot")), " "],
  room === "spectators" && [h("span", { class: "badge" }, gettext("watching")), " "],
  details,
  h("bdi", { class: bot && "muted" }, text),
];

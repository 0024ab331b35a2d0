// An envelope and the game's content, with the look-ups that drawing needs.

import { readCity } from "./spaces.js";

export class Table {
  constructor(envelope, content) {
    const { view, seat } = envelope;
    Object.assign(this, { envelope, content, view, me: seat });
    this.own = view.seats[seat] ?? null;
    this.board = content.boards.find(({ id }) => id === view.board);
    this.cities = view.seats.map(({ city }) => readCity(city));
    this.myMove = envelope.legal.length > 0;
    this.placing = this.myMove && view.phase === "place";
    this.tileInHand = this.placing && view.current.row === "tiles" ? view.held[0] : undefined;
    this.turns = view.current ? [...view.log, view.current] : view.log;
  }

  nameOf = (seat) => this.envelope.seats[seat].player;

  card = (id) => this.content.cards.find((card) => card.id === id);

  /** What a card in the market would score for the reader. */
  offer = (id) => this.view.offers.find((offer) => offer.id === id);

  /** The move on offer that has these fields. */
  move(fields) {
    const fits = (move) => Object.entries(fields).every(([name, value]) => move[name] === value);
    return [...this.envelope.legal, ...this.envelope.optional].find(fits);
  }

  hasRoomFor = (item) => Boolean(this.move({ type: "place", item }));

  /** A seat's turns since the reader's last. Bots move too fast to be watched. */
  news(seat) {
    const since = this.own
      ? this.view.log.findLastIndex((turn) => turn.seat === this.me) + 1
      : -this.view.seats.length;
    return this.turns.slice(since).filter((turn) => turn.seat === seat);
  }
}

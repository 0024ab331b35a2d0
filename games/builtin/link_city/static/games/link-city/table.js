// One envelope, and the questions that the board asks of it.

export const samePairing = (a, b) => a.length === b.length && a.every((name, n) => name === b[n]);

export class Table {
  constructor(envelope) {
    this.envelope = envelope;
    this.view = envelope.view;
    this.me = envelope.seat;
    this.own = this.view.guesses[this.me];
  }

  nameOf = (seat) => this.envelope.seats[seat].player;

  /** The moves of that type that the server offers this reader, and that have these fields. */
  offers(type, fields = {}) {
    const same = (a, b) => (Array.isArray(b) ? samePairing(a, b) : a === b);
    return [...this.envelope.legal, ...this.envelope.optional].filter(
      (move) => move.type === type && Object.keys(fields).every((k) => same(move[k], fields[k])),
    );
  }

  may(type, fields) {
    return this.offers(type, fields).length > 0;
  }

  /** Whether this reader has locations to put on cones. */
  get pairs() {
    return this.may("plan") || this.may("vote") || this.may("settle");
  }

  /** The locations that this reader has before them. */
  get locations() {
    const { hand, locations } = this.view;
    return hand.length > 0 ? hand.map(([face]) => face) : locations;
  }

  backOf(name) {
    return this.view.hand.find(([face]) => face === name)?.[1];
  }

  /** What the other guessers show. */
  get others() {
    const all = this.view.guesses.map((guess, seat) => ({ ...guess, seat }));
    return all.filter(({ seat, pairing }) => seat !== this.me && pairing.length > 0);
  }

  get lastCone() {
    return this.view.cones.filter(({ spot }) => !spot).length === 1;
  }
}

// An envelope, read from this reader's chair. Every move comes from the server's own lists.

export class Table {
  constructor(envelope) {
    this.envelope = envelope;
    this.view = envelope.view;
    const { seat, seats } = envelope;
    /** Null for whoever only watches, a seat that resigned included. */
    this.me = seat === null || seats[seat].stand_in ? null : seat;
    this.moves = [...envelope.legal, ...envelope.optional];
  }

  nameOf = (seat) => this.envelope.seats[seat].player;

  get own() {
    return this.view.seats[this.me];
  }

  get myCities() {
    return this.own ? [this.own.left, this.own.right] : [];
  }

  /** Clockwise from my left, so that each lies next to the city it shares a builder with. */
  get otherCities() {
    const count = this.view.cities.length;
    const first = this.own?.left ?? 0;
    const ring = this.view.cities.map((_, offset) => (first + offset) % count);
    return ring.filter((city) => !this.myCities.includes(city));
  }

  partnerIn(city) {
    return this.view.cities[city].builders.find((seat) => seat !== this.me);
  }

  /** The first move on offer that has all these fields. */
  find(fields) {
    return this.filter(fields)[0];
  }

  filter(fields) {
    const wanted = Object.entries(fields);
    return this.moves.filter((move) => wanted.every(([name, value]) => move[name] === value));
  }

  pickOf(tiles) {
    const wanted = tiles.toSorted().join();
    return this.filter({ type: "pick" }).find((move) => move.tiles.join() === wanted);
  }

  /** Where a revealed tile can go: placements for my own, suggestions for a partner's. */
  movesFor({ owner, tile }, where = {}) {
    const kind = owner === this.me ? { type: "place" } : { type: "suggest", owner };
    return this.filter({ ...kind, tile, ...where });
  }

  gainOf({ city, tile, x, y }) {
    const same = (each) => each.city === city && each.tile === tile && each.x === x && each.y === y;
    return this.view.previews.find(same).gain;
  }
}

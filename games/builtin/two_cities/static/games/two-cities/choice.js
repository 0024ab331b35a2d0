// What the player has tapped and not yet confirmed. It outlives every push that leaves it possible.

export class Choice {
  /** Positions in the hand. */
  picks = [];
  /** A revealed tile, mine or a partner's: `{ owner, tile, index }`. */
  held = null;
  /** Where the held tile would go: `{ city, x, y }`. */
  spot = null;
  /** Whether a partner's move has just made that spot impossible. */
  spotLost = false;
  /** The city that a phone shows large. */
  front = null;
  /** The city whose score is being explained in a dialog. */
  inspected = null;
  /** The reason being pointed at: `{ city, index }`. */
  lit = null;
  /** Whether a move is on its way to the server. */
  sending = false;

  #table = null;

  follow(table) {
    const before = this.#table;
    this.#table = table;
    const newPhase =
      before?.view.step !== table.view.step || before.view.phase !== table.view.phase;
    if (newPhase) Object.assign(this, { picks: [], held: null, spot: null, spotLost: false });
    this.#dropImpossible();
    if (newPhase || before.envelope.turn !== table.envelope.turn) this.#moveOn();
  }

  togglePick(index) {
    const others = this.picks.filter((each) => each !== index);
    this.picks = others.length < this.picks.length ? others : [...others.slice(-1), index];
  }

  hold(held) {
    Object.assign(this, { held, spot: null, spotLost: false });
    this.#face(this.#table.movesFor(held).map(({ city }) => city));
  }

  aim({ city, x, y }) {
    Object.assign(this, { spot: { city, x, y }, spotLost: false, front: city });
  }

  /** As if the player had tapped their way to this move. */
  select(move) {
    const { view, me } = this.#table;
    if (move.type === "pick") {
      const [first, second] = move.tiles;
      this.picks = [view.hand.indexOf(first), view.hand.lastIndexOf(second)];
    } else if (move.tile) {
      const { owner = me, tile } = move;
      this.hold({ owner, tile, index: view.seats[owner].to_place.indexOf(tile) });
      this.aim(move);
    }
  }

  #dropImpossible() {
    if (!this.held) return;
    if (this.spot && this.#table.movesFor(this.held, this.spot).length === 0) {
      this.spot = null;
      this.spotLost = !this.sending;
    }
    if (this.#table.movesFor(this.held).length === 0) {
      Object.assign(this, { held: null, spotLost: false });
      return;
    }
    const tiles = this.#table.view.seats[this.held.owner].to_place;
    if (tiles[this.held.index] !== this.held.tile) this.held.index = tiles.indexOf(this.held.tile);
  }

  /** After my own move or a new phase, turn to whatever I owe next. */
  #moveOn() {
    const { own, me, myCities } = this.#table;
    if (!own || this.spot) return;
    this.held = null;
    this.#face(own.owes.length > 0 ? own.owes : myCities);
    if (new Set(own.to_place).size === 1) this.hold({ owner: me, tile: own.to_place[0], index: 0 });
  }

  #face(cities) {
    if (cities.length > 0 && !cities.includes(this.front)) this.front = cities[0];
  }
}

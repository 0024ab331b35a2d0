// What the player has selected or points at, and has not sent. It outlives every push it can.

export class Choice {
  /** A `choose` or `take` move. One may be selected ahead of the player's turn. */
  slot = null;
  item = null;
  spot = null;
  rotation = 0;
  /** An item that is to be discarded although it has a legal space. */
  doubted = null;
  /** What has its spaces lit: `{ card, seat }`, `{ objective }` or `{ reason, seat }`. */
  lit = null;
  /** The spot under the pointer. */
  aimed = null;
  /** A placement that is being shown. One tap on its spot would make it. */
  shown = null;
  inspected = null;
  sending = false;
  #round;
  #turn;

  rotate() {
    this.rotation = (this.rotation + 1) % 4;
  }

  /** As if the player had tapped their way to this move. */
  select(move) {
    const { type, x, y, item, rotation } = move;
    if (type === "choose" || type === "take") this.slot = move;
    if (type === "lay") Object.assign(this, { spot: { x, y }, rotation });
    if (type === "place") Object.assign(this, { item, shown: move });
    if (type === "discard") this.doubted = item;
  }

  follow(table) {
    const { view, envelope } = table;
    if (envelope.turn !== this.#turn || !table.placing) this.shown = null;
    this.#turn = envelope.turn;
    if (view.round !== this.#round || !isFree(table, this.slot)) this.slot = null;
    this.#round = view.round;
    if (!table.placing) this.aimed = null;
    if (!table.tileInHand) Object.assign(this, { spot: null, rotation: 0 });

    const held = table.placing && !table.tileInHand ? view.held : [];
    if (!held.includes(this.doubted)) this.doubted = null;
    if (!held.includes(this.item) || !table.hasRoomFor(this.item)) {
      this.item = held.find(table.hasRoomFor) ?? null;
    }
  }

  /** The previews of the spots for what is in hand, as it is held. */
  previews({ view }) {
    return view.previews.filter(({ move }) =>
      move.type === "lay" ? move.rotation === this.rotation : move.item === this.item,
    );
  }

  previewAt(table, spot) {
    return this.previews(table).find(({ move }) => move.x === spot?.x && move.y === spot?.y);
  }
}

function isFree({ view }, slot) {
  if (slot?.type === "choose") return view.starting_tiles.includes(slot.tile);
  return slot !== null && view.market[slot.row][slot.slot]?.taken_by === null;
}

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
  inspected = null;
  sending = false;
  #round;

  rotate() {
    this.rotation = (this.rotation + 1) % 4;
  }

  follow(table) {
    const { view } = table;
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

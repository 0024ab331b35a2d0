// What a tap does. Moves go out one at a time, and only those that are still on offer by then.

export class Actions {
  #scene;
  #send;
  #draw;
  #queue = Promise.resolve();
  #waiting = 0;

  /** `scene` holds the latest `table`, and the `choice`. */
  constructor(scene, send, draw) {
    [this.#scene, this.#send, this.#draw] = [scene, send, draw];
  }

  get sending() {
    return this.#waiting > 0;
  }

  /** Resolves once every tap so far has been acted on. */
  get done() {
    return this.#queue;
  }

  change(edit) {
    edit(this.#scene.choice);
    this.#draw();
  }

  play(type, fields) {
    this.#inTurn(() => this.#offer(type, fields));
  }

  /** A cone that can still be lifted goes down at once. All else waits to be confirmed. */
  tapSpot(spot) {
    this.#inTurn(() => {
      const { table } = this.#scene;
      if (table.may("cone") && !table.lastCone) return this.#offer("cone", spot);
      const facing = table.offers("bonus", spot)[0]?.facing;
      this.change((choice) => Object.assign(choice, { spot, facing }));
    });
  }

  tapCone(number) {
    const { held, pairing } = this.#scene.choice;
    if (held && held !== pairing[number]) this.put(held, number);
    else this.change((choice) => choice.hold(pairing[number]));
  }

  put(name, cone) {
    const { pairs, locations } = this.#scene.table;
    if (!pairs || !locations.includes(name)) return;
    this.change((choice) => choice.put(name, cone, locations));
    this.#inTurn(() => this.#pencil());
  }

  adopt(pairing) {
    this.change((choice) => choice.adopt(pairing));
    this.#inTurn(() => this.#pencil());
  }

  /** Shows the others this pairing, a cone at a time. */
  async #pencil() {
    const { table, choice } = this.#scene;
    const next = table.view.cones
      .map(({ name }, number) => ({ cone: name, location: choice.pairing[number] }))
      .filter((fields) => table.may("pencil", fields))
      .toSorted((a, b) => (a.location === null) - (b.location === null))[0];
    if (next && (await this.#offer("pencil", next))) await this.#pencil();
  }

  #offer(type, fields) {
    const [move] = this.#scene.table.offers(type, fields);
    return move && this.#send(move);
  }

  #inTurn(task) {
    this.#waiting++;
    this.#queue = this.#queue
      .then(task)
      .catch(reportError)
      .finally(() => this.#waiting--);
  }
}

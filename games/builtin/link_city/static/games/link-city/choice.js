// What the player has chosen and not yet sent. It outlives every push that leaves it possible.

import { samePairing } from "./table.js";

export class Choice {
  /** A location, or null, for each cone. */
  pairing = [];
  held = null;
  spot = null;
  facing = null;
  settling = false;
  /** A location that is being shown as the one to turn over. */
  turning = null;
  #stage = null;
  #stored = [];

  /** While `sending`, the server's pairing is only catching up with this one. */
  follow(table, sending) {
    const { round, phase, cones, misses } = table.view;
    const stored = table.own?.pairing ?? [];
    const stage = `${round} ${phase}`;
    if (stage !== this.#stage) Object.assign(this, { held: null, spot: null, facing: null });
    if (stage !== this.#stage || (!sending && !samePairing(stored, this.#stored))) {
      this.pairing = cones.map((_, number) => stored[number] ?? null);
    }
    [this.#stage, this.#stored] = [stage, stored];

    // A tile that the mayor turns over stays where it was.
    const turned = (name) => table.view.hand.find(([, back]) => back === name)?.[0] ?? name;
    this.pairing = this.pairing.map(turned);
    this.held = turned(this.held);
    if (!table.may("flip", { location: this.turning })) this.turning = null;
    if (table.may("miss") && !misses.includes(this.held)) this.held = misses[0];
    if (phase === "cones" && !table.lastCone) this.spot = null;
    if (!["cone", "miss", "bonus"].some((type) => table.may(type, { ...this.spot }))) {
      this.spot = null;
    }
    this.settling &&= table.may("settle");
  }

  get complete() {
    return !this.pairing.includes(null);
  }

  /** As if the player had tapped their way to this move, but with nothing pencilled for others. */
  select({ type, x, y, pairing, location, facing = null }) {
    if (pairing) this.adopt(pairing);
    if (x !== undefined) Object.assign(this, { spot: { x, y }, facing });
    if (type === "miss") this.held = location;
    if (type === "flip") this.turning = location;
    this.settling = type === "settle";
  }

  hold(name) {
    this.held = this.held === name ? null : name;
  }

  /** A location changes places with what is there. The last one left goes on the last cone. */
  put(name, cone, locations) {
    const swapped = this.pairing.map((each) => (each === name ? this.pairing[cone] : each));
    const pairing = swapped.with(cone, name);
    const left = locations.filter((each) => !pairing.includes(each));
    this.adopt(left.length === 1 ? pairing.map((each) => each ?? left[0]) : pairing);
  }

  adopt(pairing) {
    Object.assign(this, { pairing, held: null, settling: false });
  }
}

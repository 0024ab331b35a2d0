// What the status line says about this game.

import { fill, gettext, listed } from "../../site/js/i18n.js";

export function stageOf({ view }) {
  if (view.phase === "over") return gettext("Final scores");
  const values = { round: view.round, turn: view.step + 1, turns: view.steps };
  return fill(gettext("Round %(round)s · Turn %(turn)s of %(turns)s"), values);
}

export function promptOf(table, choice) {
  const { held, spot, spotLost, picks } = choice;
  if (held && held.owner !== table.me) {
    const text = spot
      ? gettext("Show this spot to %(player)s?")
      : gettext("Choose a spot to suggest to %(player)s.");
    return fill(text, { player: table.nameOf(held.owner) });
  }
  if (table.envelope.legal.length === 0) return null;
  if (table.view.phase === "pick") {
    return [
      gettext("Pick two tiles, one for each of your cities."),
      gettext("Pick one more tile."),
      gettext("Confirm your pick. It is final."),
    ][picks.length];
  }
  if (spot) return gettext("Place it here? A placed tile never moves.");
  if (spotLost) return gettext("That spot is gone. Choose another.");
  if (held) return gettext("Choose a lit spot.");
  const bots = waitingBots(table).map(table.nameOf);
  if (bots.length === 0) return gettext("Choose a tile to place.");
  return fill(gettext("Choose a tile. %(players)s will place after you."), {
    players: listed(bots),
  });
}

/** A bot lets a person place first in the city that they share. */
export function waitingBots(table) {
  return (table.own?.owes ?? []).flatMap((city) => {
    const partner = table.envelope.seats[table.partnerIn(city)];
    const waits =
      (partner?.bot || partner?.stand_in) && table.view.seats[partner.seat].owes.includes(city);
    return waits ? [partner.seat] : [];
  });
}

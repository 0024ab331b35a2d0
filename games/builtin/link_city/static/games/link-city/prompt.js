// What the status line says about this game.

import { fill, gettext } from "../../site/js/i18n.js";
import { called, CONES, matchesPhrase } from "./words.js";

const PHASES = {
  cones: gettext("Cones"),
  plan: gettext("The plan"),
  guess: gettext("The debate"),
  misses: gettext("Misses"),
  bonus: gettext("Bonus tile"),
};

export function stageOf({ table: { view }, moment }) {
  if (!moment && view.phase === "over") return gettext("The finished city");
  return fill(gettext("Round %(round)s of %(rounds)s · %(phase)s"), {
    round: (moment ?? view).round,
    rounds: view.rounds,
    phase: moment ? gettext("The reveal") : PHASES[view.phase],
  });
}

export function promptOf({ table, choice, moment }) {
  const { spot } = choice;
  const { view } = table;
  if (moment) return revealed(moment);
  if (table.may("cone")) {
    if (spot && table.lastCone) return gettext("Confirm the cones. The last one is final.");
    const cone = CONES[table.offers("cone")[0].cone];
    return fill(gettext("%(cone)s: choose its spot."), { cone });
  }
  if (table.may("miss")) {
    const text = spot
      ? gettext("Place %(held)s here? It never moves.")
      : gettext("Choose a corner for %(held)s.");
    return fill(text, { held: called(choice.held) });
  }
  if (table.may("bonus")) {
    if (spot) return gettext("Turn its pink edge. The line beyond it closes for good.");
    return fill(gettext("A Bonus tile! Choose a spot for %(bonus)s."), {
      bonus: called(view.bonus),
    });
  }
  if (table.pairs) return pairingPrompt(table, choice);
  if (table.may("flip")) return gettext("You are mayor. Turn over any tile.");
  return view.plan.length > 0 ? gettext("Not a word: they are guessing your plan.") : null;
}

function pairingPrompt(table, { held, complete, pairing, settling }) {
  if (held) return fill(gettext("Choose a cone for %(held)s."), { held: called(held) });
  if (table.may("plan")) {
    return complete
      ? gettext("Confirm your plan, or swap two places.")
      : gettext("You are mayor. In secret, give each place a cone.");
  }
  if (!complete) {
    const mayor = table.nameOf(table.view.mayor);
    return fill(gettext("Where did %(mayor)s put each place? Drag or tap."), { mayor });
  }
  if (settling) return gettext("Make your pairing the team’s guess? It is final.");
  if (table.may("settle")) return gettext("The votes differ. Talk it over, or settle it.");
  if (!table.own.voted) return gettext("Vote for this pairing, or swap two places.");
  return table.may("vote", { pairing })
    ? gettext("Change your vote to show this pairing.")
    : gettext("You have voted, and may still change.");
}

function revealed({ reveal, plan, cones, done }) {
  if (done) return matchesPhrase(reveal);
  if (plan.length === 0) return gettext("The guess is in. What did the mayor plan?");
  const last = plan.length - 1;
  const text =
    plan[last] === reveal.guess[last]
      ? gettext("%(cone)s: %(planned)s. A match!")
      : gettext("%(cone)s: it was %(planned)s.");
  return fill(text, { cone: CONES[cones[last].name], planned: called(plan[last]) });
}

export function rolesOf({ table: { view }, moment }) {
  if (moment) return { [moment.reveal.mayor]: gettext("mayor") };
  if (view.phase === "over") return {};
  return { [view.mayor]: gettext("mayor"), [view.deputy]: gettext("deputy") };
}

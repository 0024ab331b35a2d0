// The guided first match of Link City. See match/guide.js.

import { fill, gettext } from "../../site/js/i18n.js";

/** Nothing is asked of the reader while a reveal is on. */
const step = (when, text, at) => ({ when: (scene) => !scene.moment && when(scene), text, at });
const note = (...parts) => ({ ...step(...parts), note: true });
const withMayor =
  (text) =>
  ({ table }) =>
    fill(text, { mayor: table.nameOf(table.view.mayor) });
const cityHas =
  (kind) =>
  ({ table }) =>
    table.view.city.some((place) => place.kind === kind);
const atTheStart = ({ table }) => table.view.round === 1;
const CONFIRM = ".controls > .primary";

export const STEPS = {
  reveal: {
    note: true,
    when: ({ moment }) => moment?.round === 1,
    text: gettext("Now the plan is shown, and each place that the team matched is built."),
    at: ".clues",
  },
  team: note(
    atTheStart,
    gettext("You are all one team, guessing where a mayor wants new places built."),
    ".meadow",
  ),
  trees: note(
    atTheStart,
    gettext("Trees are your points: one grows wherever two tiles share a side."),
    ".score",
  ),
  match: note(
    cityHas("match"),
    ({ table }) =>
      fill(
        gettext("Each match earns a tree per neighbour, so you now have %(trees)s."),
        table.view,
      ),
    ".score",
  ),
  miss: note(
    cityHas("miss"),
    gettext("A miss touches the city only by a corner, so it earns no tree yet."),
    ".meadow",
  ),
  perfect: note(
    cityHas("bonus"),
    gettext("A perfect round adds a Bonus tile, and the first unlocks a fourth cone."),
    ".meadow",
  ),
  roles: note(
    ({ table }) => table.view.round >= 2,
    gettext("The roles move on each round: the deputy, who sets the cones, is mayor next."),
    "#seats",
  ),
  cones: step(
    ({ table }) => table.may("cone") && !table.lastCone,
    gettext("As deputy, tap spots for the cones: unlike neighbours make good clues."),
    ".meadow",
  ),
  lastCone: step(
    ({ table }) => table.may("cone") && table.lastCone,
    gettext("Choose the last spot and confirm: its number is the trees at stake."),
    ({ choice }) => (choice.spot ? CONFIRM : ".meadow"),
  ),
  plan: step(
    ({ table, choice }) => table.may("plan") && !choice.complete,
    gettext("As mayor, tap a place, then the cone where the team would expect it."),
    ".tray, .clues",
  ),
  confirmPlan: step(
    ({ table, choice }) => table.may("plan") && choice.complete,
    gettext("Turn a tile over with ↻ if its back fits better, then confirm your plan."),
    CONFIRM,
  ),
  silence: step(
    ({ table }) => table.view.plan.length > 0,
    gettext("The mayor keeps silent while the others guess."),
    ".clues",
  ),
  guess: step(
    ({ table, choice }) => table.may("vote") && !choice.complete,
    withMayor(
      gettext("Guess %(mayor)s’s plan: tap a place, then the cone whose neighbours suit it."),
    ),
    ".tray, .clues",
  ),
  vote: step(
    ({ table, choice }) => table.may("vote") && choice.complete && !table.own.voted,
    gettext("Vote for your pairing: when all votes agree, that is the team’s guess."),
    CONFIRM,
  ),
  settle: step(
    ({ table }) => table.may("settle"),
    gettext("The votes differ, and as deputy you may settle it with your pairing."),
    ".controls",
  ),
  placeMiss: step(
    ({ table }) => table.may("miss"),
    gettext("Put each miss on a corner, leaving gaps that can earn many trees later."),
    ({ choice }) => (choice.spot ? CONFIRM : ".meadow"),
  ),
  placeBonus: step(
    ({ table }) => table.may("bonus"),
    gettext("Place the Bonus tile, with its pink edge facing land you can spare."),
    ({ choice }) => (choice.spot ? ".controls" : ".meadow"),
  ),
  farewell: note(
    ({ table }) => table.view.round >= 3,
    ({ table }) =>
      fill(gettext("After round %(rounds)s, your trees earn the city its title."), table.view),
    ".score",
  ),
};

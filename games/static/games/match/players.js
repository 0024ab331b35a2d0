// How the person or bot in a seat is shown.

import { h } from "../../site/js/dom.js";
import { gettext } from "../../site/js/i18n.js";

const LEVELS = { easy: gettext("easy"), normal: gettext("normal"), strong: gettext("strong") };
const FORFEITS = {
  resigned: gettext("resigned"),
  timeout: gettext("out of time"),
  withdrawn: gettext("withdrawn"),
};

// Every built-in bot's name starts with the same word, so the initial is the last word's.
export const avatar = ({ seat, player }) =>
  h(
    "span",
    { class: "avatar", "aria-hidden": true, vars: { seat } },
    // "Guest 9" has the masthead's question mark, since a digit would read as a score.
    / \d+$/.test(player) ? "?" : [...player.split(" ").at(-1)][0],
  );

export function absence({ forfeit, stand_in, place }) {
  if (!forfeit && !stand_in) return null;
  const standIn = place ? gettext("finished by a bot") : gettext("a bot plays");
  return h("span", { class: "badge forfeit" }, forfeit ? FORFEITS[forfeit] : standIn);
}

export const scoreClass = (ending, seat) => [
  "seat-score",
  ending?.bot_finished.includes(seat) && "forfeited",
];

export const medal = ({ place, forfeit }) =>
  h("span", { class: "medal", "data-place": !forfeit && place }, place);

export function nameplate(occupant, ownSeat) {
  const badge = (text) => h("span", { class: "badge" }, text);
  return h(
    "span",
    { class: "nameplate" },
    h("span", { class: "name" }, occupant.player),
    occupant.seat === ownSeat && badge(gettext("you")),
    occupant.bot && badge(LEVELS[occupant.bot]),
    occupant.bot_account && badge(gettext("bot")),
    absence(occupant),
    occupant.away && badge(gettext("on holiday")),
  );
}

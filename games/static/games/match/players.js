// How the person or bot in a seat is shown.

import { h } from "../../site/js/dom.js";
import { gettext } from "../../site/js/i18n.js";

const LEVELS = { easy: gettext("easy"), normal: gettext("normal"), strong: gettext("strong") };
const FORFEITS = { resigned: gettext("resigned"), timeout: gettext("out of time") };

// Every built-in bot's name starts with the same word, so the initial is the last word's.
export const avatar = ({ seat, player }) =>
  h(
    "span",
    { class: "avatar", "aria-hidden": true, vars: { seat } },
    [...player.split(" ").at(-1)][0],
  );

export function nameplate(occupant, ownSeat) {
  const badge = (text) => h("span", { class: "badge" }, text);
  return h(
    "span",
    { class: "nameplate" },
    h("span", { class: "name" }, occupant.player),
    occupant.seat === ownSeat && badge(gettext("you")),
    occupant.bot && badge(LEVELS[occupant.bot]),
    occupant.bot_account && badge(gettext("bot")),
    occupant.forfeit && badge(FORFEITS[occupant.forfeit]),
    occupant.stand_in && !occupant.forfeit && badge(gettext("a bot plays")),
    occupant.away && badge(gettext("on holiday")),
  );
}

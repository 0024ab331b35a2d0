// Who plays, who is being waited for, and the live scores.

import { h, render } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { clockOf, tick } from "./clocks.js";
import { avatar, nameplate, scoreClass } from "./players.js";

export function showSeats({ seats, seat, awaiting, status, ending }, scores, roles = {}) {
  const row = (occupant) =>
    h(
      "li",
      { key: occupant.seat },
      avatar(occupant),
      nameplate(occupant, seat),
      awaiting.includes(occupant.seat) &&
        h("span", { class: "thinking", role: "img", "aria-label": gettext("to move") }),
      roles[occupant.seat] && h("span", { class: "role" }, roles[occupant.seat]),
      clockOf(occupant),
      scores &&
        h(
          "strong",
          { class: scoreClass(ending, occupant.seat) },
          occupant.score ?? scores[occupant.seat],
        ),
    );
  render(document.getElementById("seats"), seats.map(row));
  tick();

  const playing = status === "playing" && seat !== null && !seats[seat].stand_in;
  document.getElementById("resign").hidden = !playing;
}

const FORFEITS = {
  resigned: gettext("%(player)s resigned."),
  timeout: gettext("%(player)s ran out of time."),
  withdrawn: gettext("%(player)s was withdrawn by an organiser."),
};

/** Arrivals and forfeits, for announcer.js. */
export const newsOfSeats = ({ seats }) =>
  seats.flatMap(({ player, forfeit }) => [
    [`seated ${player}`, fill(gettext("%(player)s sat down."), { player })],
    ...(forfeit ? [[`forfeit ${player}`, fill(FORFEITS[forfeit], { player })]] : []),
  ]);

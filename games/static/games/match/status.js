// The one line that says what to do now, and who is being waited for.

import { h, render } from "../../site/js/dom.js";
import { fill, gettext, listed, ngettext } from "../../site/js/i18n.js";
import { markTitle } from "../../site/js/title.js";

export function showStatus(envelope, { stage, prompt, deferring = [] } = {}) {
  const myMove = envelope.legal.length > 0;
  const waiting = waitingFor(envelope, deferring);
  prompt = envelope.status === "aborted" ? null : (prompt ?? onlooker(envelope));
  markTitle({ myMove });
  document.getElementById("status-bar").classList.toggle("my-move", myMove);
  render(document.getElementById("stage"), stage);
  render(
    document.getElementById("status"),
    h("strong", null, prompt ?? waiting),
    prompt && waiting && h("span", { class: "also" }, " ", waiting),
  );
}

function onlooker({ status, seat, seats }) {
  if (status !== "playing") return null;
  if (seat === null) return gettext("You are watching.");
  return seats[seat].stand_in ? gettext("A bot is finishing for you.") : null;
}

function waitingFor({ status, awaiting, seat, seats, seat_count, ending }, deferring) {
  if (status === "open") {
    const free = seat_count - seats.length;
    const text = ngettext(
      "Waiting for %(free)s more player.",
      "Waiting for %(free)s more players.",
      free,
    );
    return fill(text, { free });
  }
  if (status === "scoring") return gettext("Counting the points…");
  if (status === "finished") return gettext("The match is over.");
  if (status === "aborted")
    return ending ? ending.reasons.join(" ") : gettext("This table was closed.");
  const others = awaiting.filter((other) => other !== seat && !deferring.includes(other));
  if (others.length === 0) return null;
  return fill(gettext("Waiting for %(players)s."), {
    players: listed(others.map((other) => seats[other].player)),
  });
}

// The end of a match: places and ratings, or a team's result, and the offer of another.

import { h, render } from "../../site/js/dom.js";
import { fill, gettext, listed, signed } from "../../site/js/i18n.js";
import { say } from "./announcer.js";
import { copyOnClick } from "./clipboard.js";
import { medal, nameplate, scoreClass } from "./players.js";

const ending = document.getElementById("ending");
const proof = document.getElementById("proof");
const copy = document.getElementById("copy-result");
const resultLine = document.getElementById("result-line");

copyOnClick(copy, resultLine);

// The seed is secret until the end, so a page that saw the match being played has to ask for it.
proof.addEventListener("toggle", async () => {
  const response = await fetch(proof.querySelector("a").href);
  if (!response.ok) return;
  const { seed, sealed } = await response.json();
  document.getElementById("seed").textContent = seed ?? "";
  document.getElementById("sealed").hidden = !sealed;
});

export function showEnding(envelope, { team, ratings, seenLive }) {
  if (team) showTeam(team);
  else showPlaces(envelope, ratings);
  render(document.getElementById("ending-reasons"), envelope.ending.reasons.join(" "));

  const again = document.getElementById("rematch");
  again.hidden = envelope.seat === null;
  if (envelope.rematch) again.querySelector("button").textContent = gettext("Join the rematch");
  if (!ending.hidden) return;
  scrollTo(0, 0);
  ending.hidden = false;
  if (seenLive) proclaim(envelope, team);
}

/** The keyboard comes here from the board, but is not taken from the chat or a dialog. */
function proclaim({ seats, ending: { reasons } }, team) {
  const heading = document.getElementById("verdict");
  const text = gettext("Place %(place)s: %(player)s, scoring %(score)s.");
  const places = team ? [] : byPlace(seats).map((occupant) => fill(text, occupant));
  for (const sentence of [heading.textContent, ...places, ...reasons]) say(sentence);
  const focused = document.activeElement;
  if (focused.closest("#board, #status") && !focused.closest("dialog")) {
    heading.focus({ preventScroll: true });
  }
}

const byPlace = (seats) => seats.toSorted((a, b) => a.place - b.place);

function showTeam({ verdict, summary, line }) {
  const { title, day } = document.getElementById("match").dataset;
  const holder = document.getElementById("team");
  render(document.getElementById("verdict"), verdict);
  render(holder, summary);
  resultLine.value = [title, day, line].filter(Boolean).join(" · ");
  holder.hidden = copy.hidden = false;
  document.getElementById("ranking").hidden = true;
}

function showPlaces({ seats, seat, ending }, ratings) {
  const rated = "rated" in document.getElementById("ranking").dataset;
  const row = (occupant) =>
    h(
      "tr",
      { class: occupant.seat === seat && "own" },
      h("td", null, medal(occupant)),
      h("th", { scope: "row" }, nameplate(occupant, seat)),
      h("td", { class: ["number", ...scoreClass(ending, occupant.seat)] }, occupant.score),
      rated &&
        h("td", { class: "number" }, rating(ratings.find(({ seat }) => seat === occupant.seat))),
    );
  render(document.getElementById("verdict"), verdict(seats, seat));
  render(document.getElementById("places"), byPlace(seats).map(row));
  if (ratings.length > 0)
    document.getElementById("leaderboard").search = `board=${ratings[0].board}`;
}

function verdict(seats, seat) {
  const winners = seats.filter(({ place, forfeit }) => place === 1 && !forfeit);
  const players = listed(winners.map(({ player }) => player));
  if (winners.length === 0) return gettext("The match is over");
  if (winners.length > 1) return fill(gettext("%(players)s share the win"), { players });
  return winners[0].seat === seat
    ? gettext("You win!")
    : fill(gettext("%(players)s wins"), { players });
}

function rating(change) {
  if (!change) return "–";
  const after = Math.round(change.after);
  const step = after - Math.round(change.before);
  return [
    h(
      "span",
      { title: change.provisional && gettext("Provisional") },
      after,
      change.provisional && "?",
    ),
    " ",
    h("span", { class: ["rating-step", step < 0 && "down"] }, signed(step)),
  ];
}

// The story of each round, once its reveal has been seen.

import { h } from "../../site/js/dom.js";
import { fill, gettext } from "../../site/js/i18n.js";
import { beside } from "./grid.js";
import { drawCone, drawIcon } from "./pieces.js";
import { samePairing } from "./table.js";
import { besidePhrase, called, matchesPhrase, namesPhrase, WAYS } from "./words.js";

export function logOf({ table, moment }) {
  const told = table.view.reveals.slice(0, moment ? moment.round - 1 : undefined);
  return told.flatMap((reveal, index) => {
    const round = index + 1;
    const heading = fill(gettext("Round %(round)s"), { round });
    const entries = [heading, ...entriesOf(table, reveal, round).filter(Boolean)];
    // The log is shown newest first, and a round reads from the top.
    return entries
      .map((content, n) => ({ key: `${round} ${n}`, heading: n === 0, content }))
      .reverse();
  });
}

export function outcomePhrase({ city }, reveal, round, n) {
  const [planned, guess, [x, y]] = [reveal.plan[n], reveal.guess[n], reveal.cones[n]];
  const before = city.filter((place) => place.round < round);
  const text =
    planned === guess
      ? gettext("%(planned)s was built %(beside)s.")
      : gettext("%(planned)s belonged %(beside)s, but the guess was %(guess)s.");
  const around = besidePhrase(beside(before, { x, y }));
  return fill(text, { planned: called(planned), guess: called(guess), beside: around });
}

function entriesOf({ view, nameOf }, reveal, round) {
  const mayor = nameOf(reveal.mayor);
  const added = (kind) => view.city.filter((place) => place.round === round && place.kind === kind);
  const line = (picture, text, values) => [picture, h("span", null, fill(text, values))];
  const cone = (_, n) => [
    drawCone(view.cones[n].name),
    h("span", null, outcomePhrase(view, reveal, round, n)),
  ];
  const settled = reveal.votes.some(
    ({ voted, pairing }) => voted && !samePairing(pairing, reveal.guess),
  );
  const misses = added("miss").map(({ name }) => name);
  return [
    h("strong", null, fill(gettext("%(mayor)s was mayor."), { mayor }), " ", matchesPhrase(reveal)),
    settled && gettext("The votes differed, and the deputy settled it."),
    ...reveal.cones.map(cone),
    misses.length > 0 &&
      line(null, gettext("%(mayor)s placed the misses: %(misses)s."), {
        mayor,
        misses: namesPhrase(misses),
      }),
    ...added("bonus").map(({ name, facing }) =>
      line(drawIcon(name), gettext("%(name)s joined the city, facing %(way)s."), {
        name: called(name),
        way: WAYS[facing],
      }),
    ),
  ];
}

// How a second try at a decision compares with what the analysis found.

const AS_GOOD = 0.5;

/** The database may give a move's keys in any order. */
const spelt = (move) => JSON.stringify(Object.entries(move).toSorted());

export const sameMove = (one, other) => spelt(one) === spelt(other);

/** One of `best`, `same`, `as-good`, `better` and `no-better`. */
export function rate({ move, best, better }, tried) {
  if (sameMove(tried, best)) return "best";
  if (sameMove(tried, move)) return "same";
  const found = better.find((each) => sameMove(each.move, tried));
  if (!found) return "no-better";
  return found.behind < AS_GOOD ? "as-good" : "better";
}

// Carries a real table's names to a game's score pad, and the pad's scores back. The table's
// address may hold its slip's key, so it stays in this tab and out of the pad's own link.

const STORAGE_KEY = "table-for-pad";

/** Returns the fragment of the pad's address. */
export function offerTable(url, title, names) {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify({ url, title, seats: names.length }));
  } catch {
    // The pad still counts, and its scores can be typed in.
  }
  const fields = [...names.map((name) => ["name", name]), ["players", names.length]];
  return `#${new URLSearchParams(fields)}`;
}

/** For a pad: `{ title, seats, linkFor }` if a table is waiting for its scores. */
export function waitingTable() {
  try {
    const { url, title, seats } = JSON.parse(sessionStorage.getItem(STORAGE_KEY));
    const linkFor = (results) => `${url}#pad=${results.map((r) => `${r.score}:${r.place}`)}`;
    return { title, seats, linkFor };
  } catch {
    return null;
  }
}

/** A score and a place for each seat, if the page was opened by such a link. */
export function scoresFromPad() {
  const given = location.hash.match(/^#pad=(.+)/)?.[1];
  if (given) history.replaceState(null, "", location.pathname + location.search);
  return given?.split(",").map((result) => result.split(":"));
}

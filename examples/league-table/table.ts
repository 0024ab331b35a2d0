// Shows a league's table and follows its results: index.html?site=https://…&league=SLUG
import createClient from "openapi-fetch";
import type { components, paths } from "./plaza.js";

type Schemas = components["schemas"];

const asked = new URLSearchParams(location.search);
const site = (asked.get("site") ?? "http://127.0.0.1:8000").replace(/\/$/, "");
const slug = asked.get("league");
// The browser then sends each ETag back, and a read of what has not changed is a 304.
const api = createClient<paths>({ baseUrl: site, cache: "no-cache" });

const matches = new Map<string, Schemas["MatchSummary"]>();
let cursor: string | undefined;

/** Names go in as text, never as HTML. */
function element(tag: string, ...content: (Node | string | number)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...content.map((each) => (each instanceof Node ? each : String(each))));
  return made;
}

/** Leaves alone what has not changed, so that a reader keeps their selection. */
function show(selector: string, ...content: (Node | string)[]): void {
  const place = document.querySelector(selector);
  if (place && place.innerHTML !== element("div", ...content).innerHTML) {
    place.replaceChildren(...content);
  }
}

function dataOf<T>({ data, error }: { data?: T; error?: Schemas["Problem"] }): T {
  if (data === undefined) throw new Error(error?.detail ?? "The site is not responding.");
  return data;
}

function table({ name, standings }: Schemas["DivisionTable"]): HTMLElement {
  const row = (tag: string, ...cells: (string | number)[]) =>
    element("tr", ...cells.map((cell) => element(tag, cell)));
  return element(
    "table",
    element("caption", `Division ${name}`),
    row("th", "Rank", "Player", "Played", "Points"),
    ...standings.map((each) => row("td", each.rank, each.name, each.played, each.points)),
  );
}

function result(match: Schemas["MatchSummary"]): HTMLElement {
  const seats = [...match.seats].sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const scores = seats.map((seat) => `${seat.player} ${seat.forfeit ?? seat.score}`).join(", ");
  return element("li", match.voided ? `Void: ${scores}` : scores);
}

async function readResults(league: string): Promise<void> {
  for (let more = true; more; ) {
    const query = { league, cursor, limit: 1000 };
    const response = await api.GET("/api/v1/matches/", { params: { query } });
    if (response.error?.code === "invalid") {
      matches.clear(); // The site was restored from before our cursor.
      cursor = undefined;
    }
    const page = dataOf(response);
    for (const match of page.results) matches.set(match.id, match); // A corrected one comes again.
    cursor = page.cursor;
    more = page.next !== null;
  }
}

async function refresh(slug: string): Promise<string> {
  const league = dataOf(await api.GET("/api/v1/leagues/{slug}/", { params: { path: { slug } } }));
  show("h1", league.name);
  if (league.seasons === 0) return "The first season has not begun.";
  await readResults(slug);
  const params = { path: { slug, number: league.seasons } };
  const season = dataOf(await api.GET("/api/v1/leagues/{slug}/seasons/{number}/", { params }));
  const ended = (match: Schemas["MatchSummary"]) => Date.parse(match.finished_at ?? "");
  const latest = [...matches.values()].sort((a, b) => ended(b) - ended(a)).slice(0, 10);
  show("#divisions", ...season.divisions.map(table));
  show("#results", ...(latest.length ? latest.map(result) : [element("li", "None yet")]));
  return `Season ${season.number} is ${season.status === "playing" ? "being played" : "over"}.`;
}

if (!slug) show("#status", "Add ?league=SLUG to this page's address.");
while (slug) {
  show("#status", await refresh(slug).catch((error) => `${error.message} (Trying again.)`));
  await new Promise((resolve) => setTimeout(resolve, 5000));
}

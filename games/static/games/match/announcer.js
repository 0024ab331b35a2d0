// Tells a screen reader what the eye gets from the board changing.

const KEPT = 30;
const region = document.getElementById("news");
let known = null;

/**
 * `facts` are `[key, sentence]` pairs for what holds now. Those whose key was not there last time
 * are said. What held when the page loaded is no news.
 */
export function announce(facts) {
  for (const [key, sentence] of facts) if (known && !known.has(key)) say(sentence);
  known = new Set(facts.map(([key]) => key));
}

export function say(sentence) {
  region.append(Object.assign(document.createElement("p"), { textContent: sentence }));
  if (region.childElementCount > KEPT) region.firstElementChild.remove();
}

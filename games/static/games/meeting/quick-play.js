// Waiting for a table. Each call says that we are still here, and may be the one that seats us.

import { h, render } from "../../site/js/dom.js";

const EVERY = 2_000;
const [form, seats, status, bots] = ["", "-seats", "-status", "-bots"].map((part) =>
  document.getElementById(`search${part}`),
);
let leaving = false;

async function wait() {
  const answer = await ask();
  if (leaving) return;
  if (answer?.go) return location.replace(answer.go);
  if (answer && answer.search !== form.dataset.search) return location.reload(); // Another tab chose.
  render(status, h("strong", null, answer?.status ?? form.dataset.lost));
  if (answer) {
    showSeats(answer.present);
    bots.hidden = !answer.bots;
  }
  // Set after a fetch and not from a timer, so a hidden tab does not slow it to once a minute.
  setTimeout(wait, EVERY);
}

async function ask() {
  try {
    const options = { method: "POST", body: new FormData(form), signal: AbortSignal.timeout(6000) };
    const response = await fetch(form.dataset.wait, options);
    if (response.redirected || response.status === 403) return { go: location.href }; // Signed out.
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

function showSeats(present) {
  const chair = (_, seat) => h("span", { class: seat < present && "taken", vars: { seat } });
  render(seats, Array.from({ length: seats.dataset.seats }, chair));
}

form.addEventListener("submit", () => (leaving = true));
addEventListener("pagehide", () => {
  if (leaving) return;
  const body = new FormData(form);
  body.set("away", "");
  navigator.sendBeacon(form.dataset.wait, body);
});

showSeats(1);
wait();

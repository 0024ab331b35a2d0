// The round's timer, and the Print button.

// How far the server's clock is ahead. Each poll says so again, since a phone's own may be wrong.
let ahead;
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const now = detail.xhr.getResponseHeader("X-Now");
  if (now) ahead = Date.parse(now) - Date.now();
  tick();
});

function tick() {
  for (const timer of document.querySelectorAll("[data-ends]")) {
    const { ends, paused } = timer.dataset;
    // The page's first reading is its freshest: a timer may have been drawn for many readers.
    ahead ??= Date.parse(document.querySelector("[data-now]").dataset.now) - Date.now();
    const left = Math.ceil((Date.parse(ends) - (Date.parse(paused) || Date.now() + ahead)) / 1000);
    const [minutes, seconds] = [Math.floor(Math.abs(left) / 60), Math.abs(left) % 60];
    timer.textContent = `${left < 0 ? "+" : ""}${minutes}:${String(seconds).padStart(2, "0")}`;
    timer.parentElement.classList.toggle("up", left <= 0);
  }
}
tick();
setInterval(tick, 250);

document.getElementById("print")?.addEventListener("click", () => window.print());

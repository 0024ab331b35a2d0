// Comforts for the organiser's console, which works without them.

// The server sends the clocks every few seconds. In between, those under an hour count down here.
const firstSeen = new WeakMap();
setInterval(() => {
  for (const clock of document.querySelectorAll("[data-seconds]")) {
    if (!firstSeen.has(clock)) firstSeen.set(clock, performance.now());
    const gone = Math.floor((performance.now() - firstSeen.get(clock)) / 1000);
    const left = Math.max(0, clock.dataset.seconds - gone);
    if (left >= 3600) continue;
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("low", left < 60);
  }
}, 250);

// Two can be swapped, so choosing a third lets go of the first.
const pairings = document.getElementById("pairings");
let chosen = [];
pairings?.addEventListener("change", ({ target }) => {
  chosen = chosen.filter((entry) => entry !== target.value);
  if (target.checked) chosen = [...chosen.slice(-1), target.value];
  for (const box of pairings.querySelectorAll("[name=entry]")) {
    box.checked = chosen.includes(box.value);
  }
});

// A file that is too large is turned down before it is sent.
const file = document.querySelector("[data-largest]");
file?.addEventListener("change", () => {
  const tooLarge = file.files[0]?.size > Number(file.dataset.largest);
  file.setCustomValidity(tooLarge ? document.getElementById("limit").textContent : "");
});

// After a check-in, the next name is typed over the last.
document.addEventListener("htmx:afterSettle", ({ detail }) => {
  const search = document.getElementById("search");
  if (detail.requestConfig?.verb === "post" && search?.value) search.select();
});

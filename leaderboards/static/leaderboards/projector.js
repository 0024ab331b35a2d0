// Fits the list to the screen, and turns its pages. Columns that do not fit lie off to the right.

const PAGE_MS = 8000;
const SIZES_VH = [6, 5, 4.2, 3.5, 3, 2.6];

const part = (id) => document.getElementById(id);
let [page, showing, held] = [0, "", false];

function show() {
  // The list is replaced at each change, so its size and page are kept on the screen round it.
  const [roll, { style }] = [part("roll"), part("screen")];
  if (roll.dataset.showing !== showing) [page, showing] = [0, roll.dataset.showing];
  for (const size of SIZES_VH) {
    style.setProperty("--size", `${size}vh`);
    if (roll.scrollWidth <= roll.clientWidth + 1) break;
  }
  const width = roll.clientWidth + Number.parseFloat(getComputedStyle(roll).columnGap);
  const pages = Math.ceil(roll.scrollWidth / width) || 1;
  page %= pages;
  style.setProperty("--shift", `${-page * width}px`);
  part("sheet").textContent = `${page + 1} / ${pages}`;
  for (const id of ["sheet", "hold", "turn"]) part(id).hidden = pages === 1;
}

function turn() {
  page += 1;
  show();
}

part("turn").addEventListener("click", turn);
part("hold").addEventListener("click", () => {
  held = !held;
  part("hold").setAttribute("aria-pressed", held);
});
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  part("offline").hidden = detail.successful;
});
document.addEventListener("htmx:oobAfterSwap", show);
window.addEventListener("resize", show);
document.fonts.ready.then(show);
setInterval(() => held || turn(), PAGE_MS);

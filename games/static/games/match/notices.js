// What went wrong, floating above the page so that nothing moves under a finger.

const READING_TIME = 6_000;
const refusal = document.getElementById("refusal");
let timer;

export function showRefusal(detail) {
  refusal.textContent = detail;
  clearTimeout(timer);
  timer = setTimeout(() => refusal.replaceChildren(), READING_TIME);
}

export function showLink(isUp) {
  document.getElementById("lost").hidden = isUp;
}

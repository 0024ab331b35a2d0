// The form for a new league or event offers only the seats that the chosen game has.

const seatsByGame = JSON.parse(document.getElementById("seats-by-game").textContent);
const { form } = document.querySelector("[name=game]");

function offerSeats() {
  const possible = seatsByGame[form.querySelector("[name=game]:checked")?.value];
  if (!possible) return;
  const keys = [...form.querySelectorAll("[name=seats]")];
  for (const key of keys) key.disabled = !possible.includes(Number(key.value));
  const offered = keys.filter((key) => !key.disabled);
  if (!offered.some((key) => key.checked)) offered.at(-1).checked = true;
}

form.addEventListener("change", offerSeats);
window.addEventListener("pageshow", offerSeats);

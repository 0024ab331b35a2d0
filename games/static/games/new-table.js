// The form for a new table offers only as many bots as leave its host a seat.

const { seats, bots } = document.getElementById("new-table").elements;

function limitBots() {
  const most = Number(seats.value) - 1;
  if (Number(bots.value) > most) bots.value = most;
  for (const choice of bots) choice.disabled = Number(choice.value) > most;
}

bots[0].form.addEventListener("change", limitBots);
limitBots();

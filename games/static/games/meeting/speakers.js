// The list is fetched as its dialog opens, since people come and start talking all the time.

const list = document.getElementById("speakers-list");

document.getElementById("chat-people").addEventListener("click", async () => {
  const response = await fetch(list.dataset.from + location.search).catch(() => null);
  // Our own template, which has escaped every name.
  if (response?.ok && !response.redirected) list.innerHTML = await response.text();
  else list.textContent = list.dataset.lost;
});

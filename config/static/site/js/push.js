// Web Push in this browser: offering it, switching it, and keeping the site's copy current.
// A `[data-push]` box shows those of its parts whose `data-when` is the present state.

const { player, subscribed } = document.getElementById("alerts").dataset;
const supported = "PushManager" in window && "serviceWorker" in navigator;
const CHOICE = `push:${player}`;

function state() {
  // Only iOS has `standalone`. It offers push to a site on the home screen, and to no other.
  if (!supported) return navigator.standalone === false ? "install" : "unsupported";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && localStorage[CHOICE] === "on" ? "on" : "off";
}

function show(now = state(), asked = false) {
  for (const box of document.querySelectorAll("[data-push]")) {
    const open = ["off", "install"].includes(now) && localStorage[CHOICE] !== "off";
    box.hidden = box.dataset.push === "offer" && !open && !asked;
    for (const part of box.querySelectorAll("[data-when]")) {
      part.hidden = !part.dataset.when.split(" ").includes(now);
    }
  }
}

async function api(method, path, body) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1];
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  const response = await fetch(`/api/v1/${path}`, { method, headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(response.statusText);
  return response.status === 204 ? null : response.json();
}

const manager = async () => (await navigator.serviceWorker.ready).pushManager;
const unsubscribe = async () => (await (await manager()).getSubscription())?.unsubscribe();

async function subscribe() {
  const { key } = await api("GET", "push/key/");
  if (localStorage.pushKey !== key) await unsubscribe(); // The site was set up anew.
  const options = { userVisibleOnly: true, applicationServerKey: key };
  const { id } = await api("POST", "me/push/", await (await manager()).subscribe(options));
  Object.assign(localStorage, { pushKey: key, pushId: id, pushPlayer: player, [CHOICE]: "on" });
  sessionStorage.pushRenewed = player;
}

const ACTIONS = {
  async on() {
    if ((await Notification.requestPermission()) === "granted") await subscribe();
  },
  async off() {
    const was = state();
    localStorage[CHOICE] = "off";
    if (was !== "on") return;
    await unsubscribe();
    // Should this fail, the push service reports the subscription gone.
    await api("DELETE", `me/push/${localStorage.pushId}/`).catch(() => {});
  },
};

document.addEventListener("click", async ({ target }) => {
  const action = target.closest("[data-push-turn]")?.dataset.pushTurn;
  if (!action) return;
  try {
    await ACTIONS[action]();
    show(state(), action === "on");
  } catch {
    show("failed", true);
  }
  // The button that had the focus is hidden now.
  target.closest("[data-push]").querySelector("[role=status]").focus({ preventScroll: true });
});

show();
if (state() === "on") {
  // A service may have changed the address, and a new session must know what to end at sign-out.
  if (!subscribed || sessionStorage.pushRenewed !== player) subscribe().catch(() => show("failed"));
} else if (supported && localStorage.pushPlayer && localStorage.pushPlayer !== player) {
  unsubscribe().then(() => localStorage.removeItem("pushPlayer")); // Their session ran out here.
}

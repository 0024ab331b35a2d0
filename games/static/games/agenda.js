// A home page that a phone has kept open, or that Back returns to, shows what is due now.

async function refresh() {
  const response = await fetch(location.pathname).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [shown, fresh] = [document, page].map((each) => each.getElementById("agenda"));
  if (!fresh) return location.reload();
  const focused = shown.contains(document.activeElement) && document.activeElement.id;
  fresh.querySelector("details")?.toggleAttribute("open", !!shown.querySelector("details[open]"));
  shown.replaceWith(fresh);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

document.addEventListener("visibilitychange", () => document.hidden || refresh());
if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") refresh();

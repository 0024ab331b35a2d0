// A classic, blocking script: the chosen theme must be in place before the first paint.
{
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  const saved = localStorage.getItem("theme");
  if (saved) root.dataset.theme = saved;

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#theme")) return;
    const system = systemIsDark.matches ? "dark" : "light";
    const next = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    root.dataset.theme = next;
    // Choosing what the system has goes back to following it.
    if (next === system) localStorage.removeItem("theme");
    else localStorage.setItem("theme", next);
  });
}

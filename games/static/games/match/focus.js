// The keyboard's focus is never dropped by a redraw, nor left under a bar that sticks.

const usable = (element) => element?.isConnected && !element.disabled && element.checkVisibility();

/**
 * If `redraw` takes the focused control away, the keyboard carries on from the part that held it,
 * or else from `heir` (a selector), or else from the status line.
 */
export function keepingFocus(redraw, heir) {
  const before = document.activeElement;
  const holder = before.parentElement?.closest("[tabindex]");
  redraw();
  const now = document.activeElement;
  if (before === document.body || (now !== document.body && usable(now))) return;
  [before, holder, heir && document.querySelector(heir), document.getElementById("status")]
    .find(usable)
    ?.focus({ preventScroll: true });
}

function barOver(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  let over = document.elementFromPoint(left + width / 2, top + height / 2);
  for (; over && !over.contains(element); over = over.parentElement) {
    if (["sticky", "fixed"].includes(getComputedStyle(over).position)) return over;
  }
}

// Browsers scroll the focus into the window, and take no notice of what lies on top of it.
document.addEventListener("focusin", ({ target }) => {
  if (target.tabIndex < 0 || !target.matches(":focus-visible")) return;
  requestAnimationFrame(() => {
    // A quick hand has gone on by now, and what it left may well lie under a bar.
    const stillOn = target === document.activeElement;
    if (stillOn && barOver(target)) target.scrollIntoView({ block: "center" });
  });
});

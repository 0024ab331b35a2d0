// Dragging whatever has `data-drags` onto whatever has `data-cone`. The thing that follows the
// pointer is a copy outside the board, so a redraw cannot take it away.

const SLOP = 8;

export function allowDragging(root, onDrop) {
  let drag = null;
  let dropped = false;

  const targetOf = ({ clientX, clientY }) =>
    document.elementFromPoint(clientX, clientY)?.closest("[data-cone]");

  function aimAt(target) {
    drag.target?.removeAttribute("data-aimed");
    target?.setAttribute("data-aimed", "");
    drag.target = target;
  }

  function end(event) {
    if (event.pointerId !== drag?.pointerId) return;
    const { name, copy, target } = drag;
    aimAt(null);
    copy?.remove();
    [drag, dropped] = [null, Boolean(copy)];
    if (target && event.type === "pointerup") onDrop(name, Number(target.dataset.cone));
  }

  root.addEventListener("pointerdown", ({ target, button, pointerId, clientX, clientY }) => {
    const source = target.closest("[data-drags]");
    dropped = false;
    if (drag || !source || button !== 0) return;
    drag = { source, name: source.dataset.drags, pointerId, x: clientX, y: clientY };
  });
  addEventListener("pointermove", (event) => {
    if (event.pointerId !== drag?.pointerId) return;
    const { clientX: x, clientY: y } = event;
    if (!drag.copy && Math.hypot(x - drag.x, y - drag.y) < SLOP) return;
    drag.copy ??= copyOf(drag.source);
    drag.copy.style.translate = `calc(${x}px - 50%) calc(${y}px - 70%)`;
    aimAt(targetOf(event));
  });
  addEventListener("pointerup", end);
  addEventListener("pointercancel", end);
  const swallow = (event) => dropped && event.detail && event.stopPropagation();
  root.addEventListener("click", swallow, { capture: true });
}

function copyOf(source) {
  const copy = source.querySelector(".chip").cloneNode(true);
  copy.classList.add("dragged");
  return document.body.appendChild(copy);
}

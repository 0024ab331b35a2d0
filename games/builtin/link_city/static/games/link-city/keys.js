// After a key press has chosen something, the focus goes on to the following step.

const CONFIRM = ".controls .button[aria-disabled=false]";

export function leadTheKeyboard(root, scene) {
  function stepAfter(control) {
    const { held, spot } = scene.choice;
    if (control.matches(".spot")) return spot && CONFIRM;
    if (control.matches(".tray [data-drags]")) return held && ".socket.vacant";
    return control.matches(".socket") && !held && ".tray [data-drags], .controls .primary";
  }

  root.addEventListener("click", async ({ target, detail }) => {
    if (detail !== 0) return;
    if (target.matches(".spot")) await scene.act.done;
    const next = target === document.activeElement && stepAfter(target);
    if (next) root.querySelector(next)?.focus();
  });
}

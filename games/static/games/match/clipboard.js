// A button that copies what a field holds.

import { gettext } from "../../site/js/i18n.js";

export function copyOnClick(button, field) {
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(field.value);
      button.textContent = gettext("Copied");
    } catch {
      // Plain HTTP has no clipboard. The text is selected, ready to be copied by hand.
      field.hidden = false;
      field.focus();
      field.select();
    }
  });
}

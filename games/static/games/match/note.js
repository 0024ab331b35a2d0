// The reader's private note. It is saved as they type, and the browser keeps it until then.

import { gettext } from "../../site/js/i18n.js";
import { withStorage } from "../chat/draft.js";

const PAUSE = 800;
const RETRY = 5_000;

export function keepNote(field, connection) {
  const status = document.getElementById("note-status");
  const key = `draft ${field.dataset.draft}`;
  let saved = field.defaultValue;
  let saving = false;
  let timer;

  function saveIn(delay) {
    clearTimeout(timer);
    timer = setTimeout(save, delay);
  }

  async function save() {
    if (saving) return;
    const text = field.value;
    saving = true;
    const response = text === saved ? { ok: true } : await connection.saveNote(text);
    saving = false;
    if (response?.ok) saved = text;
    if (text !== field.value) return saveIn(0);
    if (response?.ok) {
      withStorage((storage) => storage.removeItem(key));
      status.textContent = gettext("Saved.");
    } else {
      status.textContent = response?.body.detail ?? gettext("Not saved yet. Trying again…");
      if (!response || response.body.status === 429) saveIn(RETRY);
    }
  }

  /** A page may stay open for days, and must not overwrite what another device has written. */
  async function refresh() {
    const before = saved;
    const response = await connection.readNote();
    const untouched = !saving && saved === before && field.value === before;
    if (!response?.ok || !untouched || response.body.text === before) return;
    field.value = response.body.text;
    saved = field.value;
    document.getElementById("note-peek")?.remove();
  }

  field.addEventListener("input", () => {
    withStorage((storage) => storage.setItem(key, field.value));
    status.textContent = "";
    document.getElementById("note-peek")?.remove();
    saveIn(PAUSE);
  });
  const saveNow = () => field.value !== saved && save();
  field.addEventListener("blur", saveNow);
  field.addEventListener("focus", refresh);
  document.addEventListener("visibilitychange", () => saveNow() || document.hidden || refresh());

  field.value = withStorage((storage) => storage.getItem(key)) ?? field.value;
  if (field.value !== saved) field.closest("details").open = true;
  saveNow();
}

// A half-typed line outlasts a reload, and a visit to another page in the same tab.

/** Fills the form's field with its draft, and returns a function that stores what it holds. */
export function keepDraft(form) {
  const field = form.elements.text;
  const key = `draft ${form.dataset.draft}`;
  const store = () => withStorage((storage) => storage.setItem(key, field.value));
  field.value ||= withStorage((storage) => storage.getItem(key)) ?? "";
  field.addEventListener("input", store);
  return store;
}

export function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // The browser forbids it.
  }
}

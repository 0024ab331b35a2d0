import { gettext } from "../../site/js/i18n.js";

export const RETRY_AFTER = 4_000;

/** The answer's body. Whatever went wrong, it has a `detail` that says so. */
export async function fetchJson(address, options) {
  try {
    const response = await fetch(address, { ...options, signal: AbortSignal.timeout(20_000) });
    return await response.json();
  } catch {
    return { detail: gettext("The site could not be reached.") };
  }
}

// Django's JavaScript catalogue defines globals. This is the one module that touches them.

export const { gettext, ngettext, pgettext } = globalThis;

const language = document.documentElement.lang;
const lists = new Intl.ListFormat(language);
const signs = new Intl.NumberFormat(language, { signDisplay: "always", maximumFractionDigits: 0 });

/** Fills the `%(name)s` holes of a translated text. */
export const fill = (text, values) => globalThis.interpolate(text, values, true);

export const listed = (items) => lists.format(items);

export const signed = (number) => signs.format(number);

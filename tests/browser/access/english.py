"""Under the pseudo-locale, any word left in Latin letters did not go through translation."""

import re

from accounts import time_zones

# What the furniture's people wrote, and names that are the same in any language.
NAMES = (
    r"ada@\S+|ada|bo|cy|di|ed|newcomer|guarded|steward|Former player|Real|Hello|Command line|A test"
    r"|https?://\S+|Plaza|UTC|CSV|xlsx|QR|E-mail"
)
ZONES = {label for _, label in time_zones.choices()}

_WORDS = """(html) => {
  const page = html ? new DOMParser().parseFromString(html, "text/html") : document;
  const TEXTS = ["aria-label", "aria-valuetext", "title", "alt", "placeholder", "data-empty"];
  const own = (it) => [...it.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
  return [...page.querySelectorAll("title, body *")]
    .filter((it) => !it.closest("script, noscript, code, pre, kbd, [translate=no], body [lang]"))
    .flatMap((it) => [...own(it).map(({ data }) => data), ...TEXTS.map((n) => it.getAttribute(n))])
    .filter(Boolean);
}"""


def untranslated(page, html=None):
    texts = {text.strip() for text in page.evaluate(_WORDS, html)} - ZONES
    return sorted(t for t in texts if re.search("[A-Za-z]{2}", re.sub(rf"\b({NAMES})\b", "", t)))

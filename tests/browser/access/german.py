"""The tour is read in German, whose words are the longest, and whose decimals have a comma."""

import re
from functools import cache
from html.parser import HTMLParser

from django.utils.translation.trans_real import DjangoTranslation

from accounts import languages, time_zones

ASKING = {"Accept-Language": "de, en;q=0.5"}
IN_ENGLISH = ("/admin/", "/api/v1/docs/")

# What the furniture's people wrote, and names that are the same in any language.
NAMES = (
    r"ada@\S+|ada|bo|cy|di|ed|newcomer|guarded|steward|Former player|Real|Hello|Command line|A test"
    r"|https?://\S+|Plaza|UTC|CSV|xlsx|QR|English|Français|\w*\d\w*"
)
OWN_NAMES = {label for _, label in (*time_zones.choices(), *languages.choices())}
FOR_PEOPLE = ["aria-label", "aria-valuetext", "title", "alt", "placeholder", "data-empty"]

_TEXTS = """(names) => {
  const own = (it) => [...it.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE);
  return [...document.querySelectorAll("title, body *")]
    .filter((it) => !it.closest("script, noscript, code, pre, kbd, [translate=no], body [lang]"))
    .flatMap((it) => [...own(it).map(({ data }) => data), ...names.map((n) => it.getAttribute(n))])
    .filter(Boolean);
}"""


def untranslated(page, ids=()):
    """Texts that are an English message, or have a word that is in no German one."""
    names = "|".join([*map(re.escape, ids), NAMES])
    english, vocabulary = _messages()
    texts = {text.strip() for text in page.evaluate(_TEXTS, FOR_PEOPLE)} - OWN_NAMES
    return [
        f"untranslated: {text}"
        for text in sorted(texts)
        if text in english or _words(re.sub(rf"^/\S+/$|\b({names})\b", "", text)) - vocabulary
    ]


def decimal_commas(english, german):
    """Attributes that a program reads, in which Django has written 1.5 as 1,5."""
    right, found = _Attributes(english).found, _Attributes(german).found
    return [
        f"decimal comma: {name}={value}"
        for name, value in sorted(found - right)
        if re.search(r"\d,\d", value) and name not in (*FOR_PEOPLE, "content")
    ]


class _Attributes(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.found |= {(name, value) for name, value in attrs if value}


@cache
def _messages():
    """Those in English that German has other words for, and every German word. Libraries' too."""
    catalogues = (DjangoTranslation("de", domain)._catalog for domain in ("django", "djangojs"))
    pairs = [(message, text) for each in catalogues for message, text in each.items() if message]
    english, german = map(set, zip(*pairs, strict=True))
    not_words = r"%(\(\w+\))?\w|\{\w*\}|<[^<>]*>|\]\(\S*\)|`[^`]*`"
    return english - german, _words(re.sub(not_words, " ", " ".join(german)))


def _words(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.casefold()))

"""The pages of text as they are until staff replace them: the manual's files in `docs/site/`.

Each heading, paragraph and list item is a message of the site's catalogue, in the context of its
file's name.
"""

import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.utils.translation import pgettext

_BETWEEN_BLOCKS = re.compile(r"(\n\n+(?:#+ |- |\d+\. )?|\n(?:- |\d+\. ))")
_OTHER_PAGE = re.compile(r"\]\((\w+)\.md\)")
_ADDRESS = re.compile(r"`(/[\w/-]+/)`")


def text(page: str) -> str:
    """Markdown in the active language, whose links lead to the site's pages."""
    context = f"{page}.md"
    translated = "".join(mark + pgettext(context, words) for mark, words in _blocks_of(page))
    return _ADDRESS.sub(r"[\1](\1)", _OTHER_PAGE.sub(r"](/\1/)", translated)).strip()


def blocks(file: Path) -> list[tuple[str, str]]:
    """What comes before each message, and the message on one line. The title is left out."""
    _title, *parts = _BETWEEN_BLOCKS.split(file.read_text(encoding="utf-8").strip())
    marks, messages = parts[::2], parts[1::2]
    return [(mark, " ".join(words.split())) for mark, words in zip(marks, messages, strict=True)]


@cache
def _blocks_of(page: str) -> list[tuple[str, str]]:
    return blocks(settings.DEFAULT_TEXTS / f"{page}.md")

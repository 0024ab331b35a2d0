"""Finds what is wrong with a gettext catalogue, for `translate --check`."""

import re
import struct
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from django.core.management import CommandError

_PERCENT = r"%(?:\(\w+\))?[\d.]*[dfgirs]"
_TAG = r"</?[a-zA-Z][^<>]*>"
_PLACEHOLDER = re.compile(rf"%%|{_PERCENT}|\{{\w*(?:[!:][^{{}}]*)?\}}")
_MARKUP = re.compile(rf"{_TAG}|\]\(\w*[./#][^()\s]*\)")  # Or where a link in Markdown leads.
_CONTEXT, _FORMS = "\x04", "\0"  # What a .mo file puts after a context, and between plural forms.


def compiled(po: Path) -> bytes:
    return _run("msgfmt", "--check-format", "-o", "-", po)


def faults(template: Path, po: Path) -> Iterator[str]:
    """Compares a catalogue with the messages now in the source, and with its own .mo file."""
    wanted = _listed(template)
    listed = _listed(po) if po.exists() else set()
    translated = _translations(po) if po.exists() else {}
    guessed = _translations(po, "--use-fuzzy") if po.exists() else {}
    for message in sorted(wanted | listed):
        if message not in wanted:
            fault = "no longer in the source"
        elif message not in listed:
            fault = "not in the catalogue"
        elif message not in translated:
            fault = "fuzzy" if message in guessed else "not translated"
        else:
            fault = _broken(message, translated[message], _forms(translated[""]))
        if fault:
            yield f"{fault}: {_quoted(message)}"
    mo = po.with_suffix(".mo")
    shipped = _read(mo.read_bytes()) if mo.exists() else {}
    for message in sorted(shipped.keys() | translated.keys()):
        if shipped.get(message) != translated.get(message):
            yield f"not compiled: {_quoted(message) if message else 'the header'}"


def clashes(catalogues: list[Path]) -> Iterator[str]:
    """Django merges the site's catalogue and the games', and only one translation can win."""
    first: dict[str, tuple[Path, str]] = {}
    for po in filter(Path.exists, catalogues):
        for message, translation in _translations(po).items():
            other, earlier = first.setdefault(message, (po, translation))
            if message and earlier != translation:
                yield f"{po}: translated otherwise in {other}: {_quoted(message)}"


def _broken(message: str, translation: str, count: int) -> str:
    english, forms = message.rpartition(_CONTEXT)[2].split(_FORMS), translation.split(_FORMS)
    if len(forms) != (count if len(english) > 1 else 1) or not all(forms):
        return "a plural form is missing"
    given = _placeholders(english[0]) | _placeholders(english[-1])
    for index, form in enumerate(forms):
        original = english[-1] if index else english[0]
        if wrong := (_placeholders(form) - given) + (_placeholders(original) - _placeholders(form)):
            return f"wrong placeholder {' '.join(wrong)}"
        if sorted(_MARKUP.findall(form)) != sorted(_MARKUP.findall(original)):
            return "wrong tag or link"
        if _is_nested(original) and not _is_nested(form):
            return "tags out of order"
        # These would end an attribute, begin a tag, or be taken for a placeholder.
        for sign in '"<{}' + ("%" if _PLACEHOLDER.search(original) else ""):
            if sign in _words(form) and sign not in _words(original):
                return f"stray {sign}"
    return ""


def _placeholders(text: str) -> Counter[str]:
    """One with a name may be used any number of times."""
    found = Counter(each for each in _PLACEHOLDER.findall(text) if each != "%%")
    return Counter({each: 1 if re.match(r"%\(|\{\w", each) else n for each, n in found.items()})


def _is_nested(text: str) -> bool:
    opened = []
    for closing, name in re.findall(r"<(/?)([a-zA-Z]\w*)[^<>]*>", text):
        if not closing and f"</{name}>" in text:
            opened.append(name)
        elif closing and (not opened or opened.pop() != name):
            return False
    return True


def _words(text: str) -> str:
    return _PLACEHOLDER.sub("", _MARKUP.sub("", text))


def _quoted(message: str) -> str:
    context, _, text = message.partition(_FORMS)[0].rpartition(_CONTEXT)
    return f"{text!r} ({context})" if context else repr(text)


def _forms(header: str) -> int:
    found = re.search(r"nplurals=(\d+)", header)
    return int(found[1]) if found else 2


def _listed(po: Path) -> set[str]:
    if not po.exists():
        return set()
    filled = _run("msgen", "--force-po", po)
    return set(_read(_run("msgfmt", "--use-fuzzy", "-o", "-", "-", given=filled))) - {""}


def _translations(po: Path, *options: str) -> dict[str, str]:
    return _read(_run("msgfmt", *options, "-o", "-", po))


def _read(mo: bytes) -> dict[str, str]:
    """Python's own reader drops each message's plural, which can go stale too."""
    if not mo:
        return {}
    order = "<" if mo.startswith(b"\xde") else ">"
    count, messages, translations = struct.unpack_from(f"{order}3I", mo, 8)

    def text(table: int, index: int) -> str:
        length, start = struct.unpack_from(f"{order}2I", mo, table + 8 * index)
        return mo[start : start + length].decode()

    return {text(messages, index): text(translations, index) for index in range(count)}


def _run(*command: str | Path, given: bytes | None = None) -> bytes:
    done = subprocess.run(command, input=given, capture_output=True)
    if done.returncode:
        raise CommandError(done.stderr.decode(errors="replace").strip())
    return done.stdout

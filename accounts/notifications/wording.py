"""Notices and mail are stored as a kind with facts, and put into words for whoever reads them.

Each app adds its own to the two tables, in its `notices.py`.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django_stubs_ext import StrOrPromise

from accounts import time_zones
from accounts.models import Notice, PendingMail, PendingPush

Item = Notice | PendingMail | PendingPush

SENTENCES: dict[str, StrOrPromise | Callable[..., str]] = {}
"""By kind: words with a `%(name)s` for each fact, or a function of the facts."""

LOOKUPS: dict[str, Callable[[set[int]], Mapping[int, object]]] = {}
"""A fact of one of these names is an id. The function finds what many of them stand for."""


def worded(items: Sequence[Item]) -> list[str]:
    """In the active language. Load each item's `player` with it: times are in their zone."""
    wanted: dict[str, set[int]] = defaultdict(set)
    for item in items:
        for name in item.facts.keys() & LOOKUPS.keys():
            wanted[name].add(item.facts[name])
    found = {name: LOOKUPS[name](ids) for name, ids in wanted.items()}
    return [_sentence(item, found) for item in items]


def _sentence(item: Item, found: Mapping[str, Mapping[int, object]]) -> str:
    facts: dict[str, Any] = dict(item.facts)
    for name in facts.keys() & found.keys():
        if facts[name] not in found[name]:
            return _("This was about something that has since been removed.")
        facts[name] = found[name][facts[name]]
    sentence = SENTENCES[item.kind]
    with timezone.override(time_zones.of(item.player)):
        return sentence(**facts) if callable(sentence) else sentence % facts

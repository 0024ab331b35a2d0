"""The site's name and look, which every process keeps in memory.

Reading them costs no query and cannot fail, so they suit any page, the one that says that the
database is away too. A thread in each server and worker looks for a change.
"""

import hashlib
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from email.utils import parseaddr, quote
from functools import cache, cached_property

from django.conf import settings
from django.db import DatabaseError, InterfaceError, close_old_connections
from django.templatetags.static import static

from accounts.branding import colours
from accounts.models import Branding

USUAL_NAME = "Plaza"
FILES_URL = f"{settings.STATIC_URL}own/"
REFRESH_SECONDS = 2


@dataclass(frozen=True)
class Brand:
    name: str = USUAL_NAME
    logo: bytes = b""
    accent: str = ""
    operator: str = ""
    contact: str = ""
    banner: str = ""
    changed_at: datetime | None = None

    @cached_property
    def shades(self) -> colours.Shades:
        return colours.shades(self.accent) if self.accent else colours.USUAL_SHADES

    @cached_property
    def folder(self) -> str:
        """The address of the files that are made from the logo and the accent, by their hash."""
        digest = hashlib.sha256(self.logo + ascii(self.shades).encode()).hexdigest()
        return f"{FILES_URL}{digest[:12]}/"

    @property
    def has_own_name(self) -> bool:
        return self.name != USUAL_NAME

    @property
    def has_own_icons(self) -> bool:
        return bool(self.logo or self.accent)

    @property
    def logo_url(self) -> str:
        return self.folder + "logo.png" if self.has_own_icons else static("site/favicon.svg")

    @property
    def favicon_url(self) -> str:
        return self.folder + "icon-64.png" if self.has_own_icons else static("site/favicon.svg")

    @property
    def icons_url(self) -> str:
        """The folder of `icon-192.png` and its like."""
        return self.folder if self.has_own_icons else static("site/icons/")

    @property
    def contact_url(self) -> str:
        is_link = self.contact.lower().startswith(("https://", "http://"))
        return self.contact if is_link else f"mailto:{self.contact}"

    @property
    def sender(self) -> str:
        """Of mail. A name that the operator gave in PLAZA_MAIL_FROM stays."""
        name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
        if not self.has_own_name or name not in ("", USUAL_NAME):
            return str(settings.DEFAULT_FROM_EMAIL)
        return f'"{quote(self.name)}" <{address}>'


_current = Brand()


def current() -> Brand:
    return _current


def refresh() -> Brand:
    global _current
    if Branding.objects.values_list("changed_at", flat=True).first() != _current.changed_at:
        row = Branding.objects.values(*Brand.__dataclass_fields__).first()
        _current = Brand(**row | {"logo": bytes(row["logo"])}) if row else Brand()
    return _current


@cache
def follow_changes() -> None:
    """Starts the thread, once in a process."""
    threading.Thread(target=_keep_refreshing, name="brand", daemon=True).start()


def _keep_refreshing() -> None:
    while True:
        time.sleep(REFRESH_SECONDS)
        with suppress(DatabaseError, InterfaceError):  # Others log an outage.
            refresh()
        close_old_connections()

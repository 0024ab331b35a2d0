from datetime import datetime, timedelta
from hashlib import sha256

from django.db import models
from django.utils import timezone

from accounts.lib import name_keys

YEAR = timedelta(days=365)


class HeldName(models.Model):
    """A deleted account's name, or an address that held it, which nobody can take for now.

    It is a hash that does not say whose it was. It has no key, so it outlasts the site's secret.
    """

    digest = models.CharField(max_length=64, db_index=True)
    until = models.DateTimeField(null=True, help_text="None if the suspension was for good.")

    def __str__(self) -> str:
        return f"held name {self.pk}"

    @classmethod
    def hold(cls, name: str, until: datetime | None) -> None:
        HeldName.objects.bulk_create(
            HeldName(digest=digest, until=until) for digest in _digests(name)
        )

    @classmethod
    def hold_for_a_year(cls, name: str) -> None:
        cls.hold(name, timezone.now() + YEAR)

    @classmethod
    def covers(cls, name: str) -> bool:
        held = cls.objects.filter(digest__in=_digests(name))
        return held.exclude(until__lte=timezone.now()).exists()


def _digests(name: str) -> list[str]:
    """Of both keys that the account had, so that the same names are refused as before."""
    keys = f"spelling {name_keys.spelling(name)}", f"look {name_keys.look(name)}"
    return [sha256(key.encode(errors="replace")).hexdigest() for key in keys]

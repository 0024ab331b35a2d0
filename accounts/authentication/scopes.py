"""What a token may do. A route names what it takes, and one that names nothing takes no token."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.lib.errors import RequestError


class Scope(models.TextChoices):
    READ = "read", _("Read")
    PLAY = "play", _("Play")
    ORGANISE = "organise", _("Organise")
    WEBHOOKS = "webhooks", _("Webhooks")


def needed(view: object, method: str) -> Scope | None:
    """A view's `scope` is for changing things. Its `read_scope` asks more than `read` of a GET."""
    if method in ("GET", "HEAD", "OPTIONS"):
        return getattr(view, "read_scope", Scope.READ)
    return getattr(view, "scope", None)


def require(held: list[str], scope: Scope | None) -> None:
    if scope is None:
        words = _("This route names no scope, so no token may use it.")
        raise RequestError(403, "missing_scope", str(words), scope=None)
    if scope not in held:
        words = _("This token lacks the scope “%s”. Make one that has it in your settings.")
        raise RequestError(403, "missing_scope", words % scope.value, scope=scope.value)

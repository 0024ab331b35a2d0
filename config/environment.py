"""What an operator can set, read from the environment. docs/operators/README.md lists it."""

import logging
import os
import re
import secrets
import tempfile
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import environ
from django.conf import global_settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language
from platformdirs import user_data_path
from redis.connection import parse_url

from accounts.lib.client_address import is_confidential

env = environ.Env()

ROOT = Path(__file__).resolve().parent.parent
IN_CHECKOUT = (ROOT / "manage.py").exists()

MOVED = "moved-to-postgresql"
"""A file in the data folder, which says that the SQLite database beside it is out of date."""


def switch(name: str, default: bool) -> bool:
    value = env.str(name, "").lower()
    if value not in ("", "on", "off"):
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return bool(value == "on") if value else default


def choice(name: str, *allowed: str) -> str:
    """The first is the default."""
    value: str = env.str(name, "").lower() or allowed[0]
    if value not in allowed:
        listed = f"{', '.join(allowed[:-1])} or {allowed[-1]}"
        raise ImproperlyConfigured(f"{name} must be {listed}, not {value!r}.")
    return value


def count(name: str, default: int = 0, within: range | None = None) -> int:
    value: str = env.str(name, "") or str(default)
    if not value.isdecimal() or (within and int(value) not in within):
        bounds = f" from {within[0]} to {within[-1]}" if within else ""
        raise ImproperlyConfigured(f"{name} must be a whole number{bounds}, not {value!r}.")
    return int(value)


def url(name: str, *schemes: str) -> str:
    value: str = env.str(name, "")
    if value and urlsplit(value).scheme not in schemes:
        raise ImproperlyConfigured(f"{name} must begin with {schemes[0]}://")
    return value


def mail() -> dict[str, Any]:
    """The parts of EMAIL_URL, under the names of Django's settings."""
    address = url("EMAIL_URL", "smtp", "smtps", "smtp+tls", "smtp+ssl", "filemail", "consolemail")
    try:
        config = dict(env.email_url_config(address or "consolemail://"))
    except ValueError as error:
        raise ImproperlyConfigured(f"EMAIL_URL cannot be read: {error}.") from None
    if not address.startswith("smtp"):
        return config
    # django-environ takes smtps:// for STARTTLS, which hangs on a port that begins with TLS.
    scheme, port = urlsplit(address).scheme, config["EMAIL_PORT"]
    implicit = port == 465 or (scheme == "smtps" and port not in (25, 587))
    implicit = implicit or bool(config.get("EMAIL_USE_SSL"))
    remote = config["EMAIL_HOST"] not in (None, "localhost", "127.0.0.1", "::1")
    starttls = config.get("EMAIL_USE_TLS", remote and config["EMAIL_HOST_PASSWORD"])
    return config | {
        "EMAIL_BACKEND": "accounts.notifications.smtp.EmailBackend",
        "EMAIL_USE_SSL": implicit,
        "EMAIL_USE_TLS": bool(starttls) and not implicit,
        "EMAIL_PORT": port or (465 if implicit else 25 if scheme == "smtp" else 587),
    }


def redis_broker(address: str) -> tuple[str, dict[str, Any] | None]:
    """Celery's URL and TLS options for the Redis that redis-py finds at this address.

    kombu reads a URL its own way: it fails on redis-py's options, and checks no certificate.
    """
    try:
        parts = parse_url(address)  # type: ignore[no-untyped-call]
    except ValueError as error:
        raise ImproperlyConfigured(f"REDIS_URL cannot be read: {error}") from None
    split = urlsplit(address)
    if split.path.strip("/") and "db" not in parts:
        raise ImproperlyConfigured("REDIS_URL must name its database by number, such as /0.")
    login = ":".join(quote(parts.get(name, ""), safe="") for name in ("username", "password"))
    server = split.netloc.rpartition("@")[2]
    broker = f"{split.scheme}://{login}@{server}/{parts.get('db', 0)}"
    tls = {name: value for name, value in parts.items() if name.startswith("ssl_")}
    return broker, {"ssl_cert_reqs": "required"} | tls if split.scheme == "rediss" else None


def networks(name: str) -> list[str]:
    """Ranges of addresses, where `public` stands for the internet and `none` for nothing."""
    listed = [part.strip() for part in (env.str(name, "") or "public").split(",")]
    try:
        return [
            each if each == "public" else str(ip_network(each)) for each in listed if each != "none"
        ]
    except ValueError as error:
        words = f"{name} takes public, none or ranges such as 10.1.0.0/16: {error}."
        raise ImproperlyConfigured(words) from None


def providers() -> dict[str, dict[str, Any]]:
    """Those that players may sign in through, as allauth's SOCIALACCOUNT_PROVIDERS."""
    found = {}
    if given := _all_or_none("PLAZA_DISCORD", "CLIENT_ID", "CLIENT_SECRET"):
        found["discord"] = _provider("discord", "Discord", *given, scope=["identify"])
    if given := _all_or_none("PLAZA_GOOGLE", "CLIENT_ID", "CLIENT_SECRET"):
        found["google"] = _provider("google", "Google", *given, scope=["openid", "profile"])
    if given := _all_or_none("PLAZA_OIDC", "URL", "NAME", "CLIENT_ID", "CLIENT_SECRET"):
        issuer = _issuer(given[0])
        found["openid_connect"] = _provider(
            issuer, *given[1:], scope=["openid", "profile"], server_url=issuer, fetch_userinfo=False
        ) | {"provider_class": "accounts.authentication.providers.openid.Provider"}
    return found


def _all_or_none(prefix: str, *endings: str) -> list[str]:
    # Not through `env`, which takes a secret that begins with $ for another variable's name.
    given = {f"{prefix}_{end}": os.environ.get(f"{prefix}_{end}", "").strip() for end in endings}
    present = [name for name, value in given.items() if value]
    if present and (missing := [name for name in given if name not in present]):
        raise ImproperlyConfigured(f"{present[0]} is set, so also set {' and '.join(missing)}.")
    return list(given.values()) if present else []


def _provider(*app: str, **options: Any) -> dict[str, Any]:
    named = dict(zip(("provider_id", "name", "client_id", "secret"), app, strict=True))
    return {"APPS": [named | {"settings": options | {"oauth_pkce_enabled": True}}]}


def _issuer(address: str) -> str:
    issuer = address.rstrip("/").removesuffix("/.well-known/openid-configuration")
    with suppress(ValueError):
        if is_confidential(issuer) and re.fullmatch(r"[^\s?#@]{1,200}", issuer):
            return issuer
    raise ImproperlyConfigured(
        "PLAZA_OIDC_URL must be the provider's issuer, such as https://id.example/realms/club. "
        "Plain http works only on localhost."
    )


def data_dir() -> Path:
    default = ROOT / "data" if IN_CHECKOUT else user_data_path("plaza")
    path = Path(env.str("PLAZA_DATA_DIR", "") or default).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"PLAZA_DATA_DIR: cannot use {path}: {error.strerror}") from None
    _make_private(path)
    return path


def backup_dir(data: Path) -> Path:
    """It is made with the first backup, since only some of a site's machines need it."""
    return Path(env.str("PLAZA_BACKUP_DIR", "") or data / "backups").expanduser().resolve()


def _make_private(folder: Path) -> None:
    """Plaza's own files, and not the folder, which may hold others such as the public dumps."""
    for pattern in ("plaza.sqlite3*", "secret-key", "replaced_*", "replaced_*/*"):
        for path in folder.glob(pattern):
            try:
                if (mode := path.stat().st_mode) & 0o077:
                    path.chmod(mode & 0o700)
            except FileNotFoundError:  # A write-ahead log goes with its last connection.
                continue
            except OSError as error:
                logging.getLogger(__name__).warning("Others can read %s: %s", path, error.strerror)


def secret_key(folder: Path) -> str:
    if given := env.str("PLAZA_SECRET_KEY", ""):
        return str(given)
    path = folder / "secret-key"
    if not path.exists():
        # Linked into place whole, so that processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    if address := url("DATABASE_URL", "postgres", "postgresql"):
        from config.server.postgres import Connection  # An embedded site need not load psycopg yet.

        config: dict[str, Any] = env.db_url_config(address)
        # Each try to reconnect waits twice as long as the last, until the pool begins afresh.
        pool = {"min_size": 2, "max_size": 16, "timeout": 5, "reconnect_timeout": 3}
        config.setdefault("OPTIONS", {})["pool"] = pool | {"connection_class": Connection}
        config["OPTIONS"].setdefault("connect_timeout", 5)
        # Django's cursors never prepare. This lets `games.play.store.sql` do so.
        config["OPTIONS"].setdefault("prepare_threshold", 0)
        # Behind a pooler, a cursor would be gone with its transaction.
        config["DISABLE_SERVER_SIDE_CURSORS"] = True
        # Checked as they leave the pool, so that no request is given one that has died.
        return config | {"CONN_HEALTH_CHECKS": True}
    if (folder / MOVED).exists():
        raise ImproperlyConfigured(
            f"DATABASE_URL is not set, but the site in {folder} was moved to PostgreSQL. Set it. "
            f"To use the SQLite file as it was before the move, remove {folder / MOVED}."
        )
    return {
        "ENGINE": "config.server.sqlite",
        "NAME": folder / "plaza.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite has no row locks, so a transaction takes the write lock as it begins.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without fullfsync, macOS leaves a commit in the drive's cache. Others ignore it.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def languages(own: str, folder: Path) -> list[tuple[str, str]]:
    """The site's own language, and each that has a compiled catalogue in the folder.

    Left to itself, Django would offer all that it knows, and mix its words with our English.
    """
    found = {to_language(file.parents[1].name) for file in folder.glob("*/LC_MESSAGES/django.mo")}
    names = dict(global_settings.LANGUAGES)
    return [(code, names.get(code, code)) for code in [own, *sorted(found - {own})]]

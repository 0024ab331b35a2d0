"""The site's VAPID key, and the encryption and signing of a push with it."""

import re
from email.utils import parseaddr
from types import SimpleNamespace

from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from accounts.models import PushSubscription, SigningKey

_CURVE = ec.SECP256R1()
_BASE64 = re.compile(r"[A-Za-z0-9_+/-]+={0,2}")


def private_key() -> ec.EllipticCurvePrivateKey:
    number = int.from_bytes(SigningKey.of("push"))
    return ec.derive_private_key(number % (_CURVE.group_order - 1) + 1, _CURVE)


def public_key() -> str:
    """As a browser's `applicationServerKey` takes it."""
    key = private_key().public_key()
    point = key.public_bytes(pem.Encoding.X962, pem.PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def decoded(text: str, length: int) -> bytes:
    """One of a browser's keys. Raises ValueError for anything else."""
    if not _BASE64.fullmatch(text) or len(key := urlsafe_base64_decode(text)) != length:
        raise ValueError(text)
    return key


def require_point(p256dh: str) -> None:
    ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, decoded(p256dh, 65))


def seal(
    key: ec.EllipticCurvePrivateKey, to: PushSubscription, message: bytes, ttl: int
) -> tuple[dict[str, str], bytes]:
    """The headers and body of a call to the push service."""
    import webpush  # It brings pydantic, which a process that never pushes need not load.

    sender = webpush.WebPush(
        key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption()),
        key.public_key().public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo),
        subscriber=parseaddr(settings.DEFAULT_FROM_EMAIL)[1],
        ttl=ttl,
    )
    # The token's audience is an origin (RFC 8292). From an address, the library drops its port.
    scheme, host = to.service.split("://")
    origin = SimpleNamespace(scheme=scheme, host=host)
    sealed = sender.get(message, SimpleNamespace(endpoint=origin, keys=to))
    return {name.title(): str(value) for name, value in sealed.headers.items()}, sealed.encrypted

"""A browser's side of Web Push, written from RFC 8291 and not by the library that we send with."""

import json
import secrets

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.utils.http import urlsafe_base64_encode


class Phone:
    """Its push service is a `Receiver`."""

    def __init__(self, service):
        self.service, self.path = service, f"/push/{secrets.token_hex(8)}"
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        self.point = self.key.public_key().public_bytes(*form)
        keys = {"p256dh": self.point, "auth": self.auth}
        self.subscription = {
            "endpoint": f"http://127.0.0.1:{service.port}{self.path}",
            "expirationTime": None,
            "keys": {name: urlsafe_base64_encode(key) for name, key in keys.items()},
        }

    @property
    def calls(self):
        heard = zip(self.service.paths, self.service.heard, strict=False)
        return [call for path, call in heard if path == self.path]

    @property
    def pushes(self):
        return [json.loads(self.decrypt(body)) for body, _headers in self.calls]

    def decrypt(self, body):
        salt, theirs, sealed = body[:16], body[21:86], body[86:]
        sender = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), theirs)
        shared = self.key.exchange(ec.ECDH(), sender)
        secret = _derive(shared, self.auth, b"WebPush: info\0" + self.point + theirs, 32)
        key = _derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        return AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")


def _derive(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)

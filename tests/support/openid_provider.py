"""An OpenID Connect provider of the test's own, on loopback. It checks its client and PKCE.

As with real ones, people sign in on another host than the issuer's, after a further redirect.
"""

import json
import secrets
import time
from base64 import urlsafe_b64encode
from contextlib import suppress
from hashlib import sha256
from html import escape
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

from tests.support.receiver import Receiver

CLIENT_ID, CLIENT_SECRET = "plaza-client", "$ecret-of-the-client"
DISCOVERY = "/.well-known/openid-configuration"


def reply(body, status=200, header="Content-Type: application/json"):
    text = body if isinstance(body, str) else json.dumps(body)
    return [f"HTTP/1.0 {status} So\r\n{header}\r\n\r\n{text}".encode()]


class OpenIDProvider(Receiver):
    def __init__(self):
        super().__init__()
        self.RequestHandlerClass = _Handler
        self.issuer = f"http://127.0.0.1:{self.port}"
        self.codes, self.issued = {}, []
        self.discovery, self.claims, self.faults = {}, {}, {}
        """What a test changes: in the document, in ID tokens, and the raw response for a path."""
        self.env = {
            "PLAZA_OIDC_URL": f"{self.issuer}/",
            "PLAZA_OIDC_NAME": "Owl ID",
            "PLAZA_OIDC_CLIENT_ID": CLIENT_ID,
            "PLAZA_OIDC_CLIENT_SECRET": CLIENT_SECRET,
        }

    def approve(self, address, person):
        """Where a browser is sent once that person has signed in at that address."""
        asked = dict(parse_qsl(urlsplit(address).query))
        self.codes[code := secrets.token_hex(8)] = asked, person
        return f"{asked['redirect_uri']}?{urlencode({'code': code, 'state': asked['state']})}"

    def grant(self, sent):
        """The token endpoint's document, or None for a refusal."""
        asked, person = self.codes.pop(sent["code"])
        proof = urlsafe_b64encode(sha256(sent["code_verifier"].encode()).digest()).rstrip(b"=")
        given = sent["client_id"], sent["client_secret"], sent["redirect_uri"], proof.decode()
        if given != (CLIENT_ID, CLIENT_SECRET, asked["redirect_uri"], asked["code_challenge"]):
            return None
        claims = {"iss": self.issuer, "aud": CLIENT_ID, "exp": time.time() + 60}
        claims |= {"sub": f"id-of-{person}", "preferred_username": person, "name": "Real Name"}
        tokens = {
            "access_token": secrets.token_hex(8),
            "id_token": jwt.api_jws.encode(json.dumps(claims | self.claims).encode(), "k" * 32),
        }
        self.issued += tokens.values()
        return tokens

    def respond(self, address, sent):
        path, _, query = address.partition("?")
        if path in self.faults:
            return self.faults[path]
        if path == DISCOVERY:
            document = {
                "issuer": self.issuer,
                "authorization_endpoint": f"http://localhost:{self.port}/authorise?realm=owls",
                "token_endpoint": f"{self.issuer}/token",
                "jwks_uri": f"{self.issuer}/keys",
            }
            return reply(document | self.discovery)
        if path == "/token":
            tokens = self.grant(sent)
            return reply(tokens) if tokens else reply({"error": "invalid_client"}, 401)
        if path == "/authorise":
            return reply("", 302, f"Location: {self.issuer}/who?{query}")
        if sent:
            return reply("", 302, f"Location: {self.approve(address, sent['person'])}")
        form = f'<form method="post" action="{escape(address)}"><input name="person"><button>Allow'
        return reply(form, header="Content-Type: text/html")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with suppress(OSError):
            for piece in self.server.respond(self.path, dict(parse_qsl(body.decode()))):
                self.wfile.write(piece)

    do_POST = do_GET  # noqa: N815

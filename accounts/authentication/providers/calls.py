"""allauth's calls to a provider, within the limits of time and size that `requests` lacks."""

import re
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

import requests

from accounts.authentication.providers import ProviderError
from accounts.lib import http_client

SECONDS = 4.0
"""For one call. No request makes more than two."""
MOST_READ = 64 * 1024


class Session(requests.Session):
    def __init__(self) -> None:
        super().__init__()
        self.trust_env = False
        self.headers["Accept-Encoding"] = "identity"

    def send(self, request: requests.PreparedRequest, **kwargs: Any) -> requests.Response:
        method, url, body = str(request.method), str(request.url), str(request.body or "").encode()
        host, headers = urlsplit(url).hostname, {k: str(v) for k, v in request.headers.items()}
        try:
            status, read = http_client.fetch(method, url, headers, body, SECONDS, MOST_READ)
        except OSError as error:
            raise ProviderError(f"the call to {host} failed: {error}") from None
        if status != 200:
            code = re.search(rb'"error":\s*"([a-z_]{1,30})"', read)
            said = f" ({code[1].decode()})" if code else ""
            raise ProviderError(f"{host} responded with status {status}{said}")
        response = requests.Response()
        response.status_code, response.raw, response.encoding = status, BytesIO(read), "utf-8"
        response.headers["Content-Type"] = "application/json"  # Anything else is a failure.
        return response

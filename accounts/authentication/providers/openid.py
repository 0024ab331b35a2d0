"""allauth's OpenID Connect provider, with the checks that it leaves out. The settings name it."""

from typing import Any
from urllib.parse import parse_qsl

from allauth.socialaccount.providers.oauth2.client import OAuth2Client
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.core.cache import cache
from django.http import HttpRequest
from django.urls import reverse

from accounts.authentication.providers import ProviderError
from accounts.lib.client_address import is_confidential

DISCOVERY_SECONDS = 600


class Client(OAuth2Client):  # type: ignore[misc]
    def get_redirect_url(self, authorization_url: str, scope: Any, extra_params: Any) -> Any:
        """An endpoint may have a query of its own."""
        address, _mark, query = authorization_url.partition("?")
        return super().get_redirect_url(address, scope, dict(parse_qsl(query)) | extra_params)


class Adapter(OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    client_class = Client

    @property
    def openid_config(self) -> Any:
        key = f"openid:{self.provider_id}"
        if not (config := cache.get(key)):
            config = super().openid_config
            if config["issuer"].rstrip("/") != self.provider_id:
                issuer = config["issuer"][:200]
                raise ProviderError(f"its issuer is {issuer!r}, which PLAZA_OIDC_URL must match")
            # An ID token is believed because it comes straight from the token endpoint.
            for endpoint in ("authorization_endpoint", "token_endpoint"):
                if not is_confidential(config[endpoint]):
                    raise ProviderError(f"its {endpoint} is not an https address")
            cache.set(key, config, DISCOVERY_SECONDS)
        return config

    def get_callback_url(self, request: HttpRequest, app: Any) -> str:
        return request.build_absolute_uri(reverse("openid_connect_callback"))

    def complete_login(self, request: HttpRequest, app: Any, token: Any, **kwargs: Any) -> Any:
        """Only an ID token says for which site it is meant."""
        if not kwargs["response"].get("id_token"):
            raise ProviderError("it sent no ID token")
        login = super().complete_login(request, app, token, **kwargs)
        if not isinstance(login.account.extra_data["id_token"]["sub"], str):
            raise ProviderError("its ID token names nobody")
        return login


class Provider(OpenIDConnectProvider):  # type: ignore[misc]
    oauth2_adapter_class = Adapter

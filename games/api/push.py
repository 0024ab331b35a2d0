"""Subscribing a browser to Web Push."""

from typing import Any, TypedDict

from drf_spectacular.utils import extend_schema
from msgspec import Struct
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller
from accounts.authentication.scopes import Scope
from accounts.lib.parsing import shaped
from accounts.models import Token
from accounts.models.push import LONGEST_ENDPOINT
from accounts.notifications import push_keys, push_subscriptions
from games.api.serializers import Strict, StrictView


class PushKey(TypedDict):
    key: str
    """The site's VAPID public key, in base64url."""


class BrowserKeys(Struct, forbid_unknown_fields=True):
    """Both in base64url."""

    p256dh: str
    auth: str


class KeysField(serializers.JSONField):
    schema_type = BrowserKeys

    def to_internal_value(self, data: Any) -> Any:
        return shaped(data, BrowserKeys, "keys")


class NewPushSubscription(Strict):
    endpoint = serializers.CharField(max_length=LONGEST_ENDPOINT)
    keys = KeysField()
    expirationTime = serializers.FloatField(  # noqa: N815
        required=False, allow_null=True, help_text="Browsers send it, and it is ignored."
    )


class PushSubscribed(TypedDict):
    id: int


class Key(StrictView):
    @extend_schema(
        operation_id="getPushKey",
        summary="Read the key that a browser subscribes with",
        tags=["Account"],
        responses={200: PushKey},
    )
    def get(self, request: Request) -> Response:
        Strict.read_query(request)
        return Response(PushKey(key=push_keys.public_key()))


class Subscriptions(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="addPushSubscription",
        summary="Have your notifications pushed to a browser",
        tags=["Account"],
        request=NewPushSubscription,
        responses={201: PushSubscribed},
    )
    def post(self, request: Request) -> Response:
        """Send its `PushSubscription` as JSON. Sending the same endpoint again renews it.

        It ends when the session that sent it signs out, or the token that sent it is revoked.
        """
        body = NewPushSubscription.read(request.data)
        token, keys = request.auth if isinstance(request.auth, Token) else None, body["keys"]
        added = push_subscriptions.add(
            request, caller(request), token, body["endpoint"], keys.p256dh, keys.auth
        )
        return Response(PushSubscribed(id=added.pk), 201)


class Subscription(StrictView):
    scope = Scope.PLAY

    @extend_schema(
        operation_id="removePushSubscription",
        summary="Stop pushing to it",
        tags=["Account"],
        responses={204: None},
    )
    def delete(self, request: Request, number: int) -> Response:
        push_subscriptions.remove(caller(request), number)
        return Response(status=204)

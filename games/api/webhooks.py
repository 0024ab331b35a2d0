"""Managing the caller's webhooks."""

import msgspec
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import caller, reauthentication
from accounts.authentication.scopes import Scope
from accounts.models import Token
from games.api.schemas import Page, conflicts, request_example
from games.api.serializers import Paged, Strict, StrictView, page
from games.models.webhooks import LONGEST_URL, Delivery, Format, Hook, Topic
from games.webhooks import managing
from games.webhooks.schemas import DeliveryRecord, WebhookDetail, WebhookWithSecret


class NewWebhook(Strict):
    url = serializers.CharField(max_length=LONGEST_URL)
    format = serializers.ChoiceField(Format.values, default=Format.STANDARD.value)
    topics = serializers.ListField(
        child=serializers.ChoiceField(Topic.values), min_length=1, max_length=len(Topic)
    )
    league = serializers.SlugField(max_length=50, default=None, allow_null=True)
    event = serializers.SlugField(max_length=50, default=None, allow_null=True)


class WebhookSwitch(Strict):
    active = serializers.BooleanField()


class Owned(StrictView):
    """An address may hold a key, so even reading takes the scope."""

    scope = read_scope = Scope.WEBHOOKS
    permission_classes = [IsAuthenticated]


class Webhooks(Owned):
    @extend_schema(
        operation_id="listWebhooks",
        summary="List your webhooks",
        tags=["Account"],
        parameters=[Paged],
        responses={200: Page[WebhookDetail]},
    )
    def get(self, request: Request) -> Response:
        hooks = managing.of(caller(request))
        return Response(page(request, Paged.read_query(request), hooks, _hook))

    @extend_schema(
        operation_id="addWebhook",
        summary="Add a webhook",
        tags=["Account"],
        request=NewWebhook,
        responses={201: WebhookWithSecret, 409: conflicts("too_many_webhooks")},
        examples=[
            request_example({"url": "https://example.org/plaza", "topics": ["match.finished"]})
        ],
    )
    def post(self, request: Request) -> Response:
        """It follows one league or one event, or with neither whatever you take part in.

        Revoking the token that adds it removes it.
        """
        token = request.auth if isinstance(request.auth, Token) else None
        if not token:
            reauthentication.require_recent(request)
        body = NewWebhook.read(request.data)
        body |= {"league": body["league"] or "", "event": body["event"] or ""}
        hook = managing.add(caller(request), token=token, **body)
        created: WebhookWithSecret = {**_hook(hook), "secret": hook.secret}
        return Response(created, 201, headers={"Cache-Control": "no-store"})


class Webhook(Owned):
    @extend_schema(
        operation_id="getWebhook",
        summary="Read a webhook",
        tags=["Account"],
        responses={200: WebhookDetail},
    )
    def get(self, request: Request, number: int) -> Response:
        Strict.read_query(request)
        return Response(_hook(managing.find(caller(request), number)))

    @extend_schema(
        operation_id="switchWebhook",
        summary="Switch it on or off",
        tags=["Account"],
        request=WebhookSwitch,
        responses={200: WebhookDetail},
        examples=[request_example({"active": False})],
    )
    def patch(self, request: Request, number: int) -> Response:
        active = WebhookSwitch.read(request.data)["active"]
        return Response(_hook(managing.switch(caller(request), number, active)))

    @extend_schema(
        operation_id="removeWebhook",
        summary="Remove it",
        tags=["Account"],
        responses={204: None},
    )
    def delete(self, request: Request, number: int) -> Response:
        managing.remove(caller(request), number)
        return Response(status=204)


class Ping(Owned):
    @extend_schema(
        operation_id="pingWebhook",
        summary="Send it a test message",
        tags=["Account"],
        request=None,
        responses={202: DeliveryRecord, 409: conflicts("switched_off")},
    )
    def post(self, request: Request, number: int) -> Response:
        Strict.read(request.data)
        return Response(_delivery(managing.ping(caller(request), number)), 202)


class Deliveries(Owned):
    @extend_schema(
        operation_id="listDeliveries",
        summary="Read its log, newest first",
        tags=["Account"],
        parameters=[Paged],
        responses={200: Page[DeliveryRecord]},
    )
    def get(self, request: Request, number: int) -> Response:
        log = managing.find(caller(request), number).deliveries.order_by("-id")
        return Response(page(request, Paged.read_query(request), log, _delivery))


def _hook(hook: Hook) -> WebhookDetail:
    return {
        "id": hook.id,
        "url": hook.shown_url,
        "format": str(hook.format),
        "topics": hook.topics,
        "active": hook.active,
        "failing_since": hook.failing_since,
        "created_at": hook.created_at,
        "league": hook.league or None,
        "event": hook.event or None,
    }


def _delivery(delivery: Delivery) -> DeliveryRecord:
    return {
        "id": delivery.message_id,
        "status": str(delivery.status),
        "topic": delivery.topic,
        "attempts": delivery.attempts,
        "created_at": delivery.created_at,
        "tried_at": delivery.tried_at,
        "due_at": delivery.due_at,
        "http_status": delivery.http_status,
        "answer": delivery.answer,
        "body": msgspec.json.decode(delivery.body),
    }

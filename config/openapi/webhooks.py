"""The routes that manage webhooks, and the requests that we send to them."""

from config.openapi.components import Schema
from config.openapi.operation import Operation
from config.openapi.shapes import Shapes
from games.api.schemas import Page
from games.api.serializers import Paged
from games.api.webhooks import NewWebhook, WebhookSwitch
from games.models.webhooks import Topic
from games.webhooks.payloads import PAYLOADS
from games.webhooks.schemas import DeliveryRecord, WebhookDetail, WebhookWithSecret

OPERATIONS = [
    Operation(
        "GET webhooks/", "listWebhooks", "List your webhooks", Page[WebhookDetail], query=Paged
    ),
    Operation(
        "POST webhooks/",
        "addWebhook",
        "Add a webhook",
        WebhookWithSecret,
        "It follows one league or one event, or with neither whatever you take part in. "
        "Revoking the token that adds it removes it.",
        status=201,
        body=NewWebhook,
        conflicts=("too_many_webhooks",),
        example={"url": "https://example.org/plaza", "topics": ["match.finished"]},
    ),
    Operation("GET webhooks/{number}/", "getWebhook", "Read a webhook", WebhookDetail),
    Operation(
        "PATCH webhooks/{number}/",
        "switchWebhook",
        "Switch it on or off",
        WebhookDetail,
        body=WebhookSwitch,
        example={"active": False},
    ),
    Operation("DELETE webhooks/{number}/", "removeWebhook", "Remove it", None, status=204),
    Operation(
        "POST webhooks/{number}/ping/",
        "pingWebhook",
        "Send it a test message",
        DeliveryRecord,
        status=202,
        conflicts=("switched_off",),
    ),
    Operation(
        "GET webhooks/{number}/deliveries/",
        "listDeliveries",
        "Read its log, newest first",
        Page[DeliveryRecord],
        query=Paged,
    ),
]

_HEADERS = {
    "webhook-id": "The same on every attempt. Use it to drop a message that comes twice.",
    "webhook-timestamp": "Of this attempt, in seconds since 1970.",
    "webhook-signature": "`v1,` and the HMAC-SHA256, in base 64, of `id.timestamp.body`.",
}


def requests(shapes: Shapes) -> dict[str, Schema]:
    return {topic: {"post": _request(topic, shapes.of(data))} for topic, data in PAYLOADS.items()}


def _request(topic: str, data: Schema) -> Schema:
    fields = {
        "type": {"type": "string", "const": topic},
        "timestamp": {"type": "string", "format": "date-time"},
        "data": data,
    }
    body = {"type": "object", "properties": fields, "required": list(fields)}
    return {
        "operationId": "on" + topic.title().replace(".", ""),
        "summary": str(dict(Topic.choices).get(topic, "You asked for a test message")),
        "description": "Signed as the Standard Webhooks specification says.",
        "parameters": [
            {
                "name": name,
                "in": "header",
                "required": True,
                "description": words,
                "schema": {"type": "string"},
            }
            for name, words in _HEADERS.items()
        ],
        "requestBody": {"required": True, "content": {"application/json": {"schema": body}}},
        "responses": {"2XX": {"description": "Received. Without this it is tried again later."}},
    }

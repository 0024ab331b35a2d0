"""The shapes of responses about webhooks. Their docstrings are published with the API."""

from typing import Annotated, Any, TypedDict

from games.models.webhooks import Delivery, Format, Topic
from games.schemas import Moment, one_of


class WebhookDetail(TypedDict):
    id: int
    url: str
    """Only its beginning, if the format is `discord`."""
    format: Annotated[str, one_of(Format.values)]
    topics: list[Annotated[str, one_of(Topic.values)]]
    league: str | None
    event: str | None
    active: bool
    failing_since: Moment | None
    created_at: Moment


class WebhookWithSecret(WebhookDetail):
    secret: str
    """What its messages are signed with. It is shown only this once."""


class DeliveryRecord(TypedDict):
    """One message, with how its latest attempt went."""

    id: str
    """Sent as `webhook-id`."""
    status: Annotated[str, one_of(Delivery.Status.values)]
    topic: str
    attempts: int
    created_at: Moment
    tried_at: Moment | None
    due_at: Moment | None
    """When it is next tried."""
    http_status: int | None
    answer: str
    """How the receiver's answer began, or why there was none."""
    body: dict[str, Any]
    """The message, as described under Webhooks. Discord gets it put into words."""

from config.admin.staff_site import site
from games.models.webhooks import Delivery, Hook

site.register(
    Hook,
    list_display=("id", "owner", "host", "active", "created_at"),
    list_filter=("active",),
    search_fields=("owner__spelling__contains",),
    hidden=("url",),  # Many receivers keep a key in their address.
    editable=("active",),
)
site.register(
    Delivery,
    list_display=("id", "hook", "topic", "status", "attempts", "created_at"),
    hidden=("body", "answer"),  # They may tell of a private match.
)

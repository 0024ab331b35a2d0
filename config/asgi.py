import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.core.signals import request_finished
from django.db import connections
from django.dispatch import receiver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

# These import models, so Django must be set up first.
from accounts.authentication.sockets import identify  # noqa: E402
from accounts.lib.client_address import behind_proxies  # noqa: E402
from config import release  # noqa: E402
from config.middleware.idempotency import finishing_forms  # noqa: E402
from config.monitoring.metrics import counting_sockets  # noqa: E402
from games.clocks import heartbeat  # noqa: E402
from games.consumers.routing import routes  # noqa: E402


@receiver(request_finished)
def close_connections(**_: object) -> None:
    """Each request has a thread of its own, whose connection nothing would use again."""
    connections.close_all()


release.load()
heartbeat.start()
sockets = counting_sockets(identify(URLRouter(routes)))
router = ProtocolTypeRouter({"http": finishing_forms(pages), "websocket": sockets})
application = behind_proxies(router)

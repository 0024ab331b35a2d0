import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

# These import models, so Django must be set up first.
from accounts.sockets import identify  # noqa: E402
from games.live.routing import routes  # noqa: E402

application = ProtocolTypeRouter({"http": pages, "websocket": identify(URLRouter(routes))})

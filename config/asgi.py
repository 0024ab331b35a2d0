import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These import models, so Django must be set up first.
from accounts.authentication.sockets import identify  # noqa: E402
from accounts.branding import brand  # noqa: E402
from accounts.lib.client_address import behind_proxies  # noqa: E402
from config import release  # noqa: E402
from config.middleware.idempotency import finishing_forms  # noqa: E402
from config.monitoring.metrics import counting_sockets  # noqa: E402
from config.routing import routes  # noqa: E402
from config.server.file_cache import remembering_files  # noqa: E402
from config.server.http_handler import HttpHandler  # noqa: E402
from games.clocks import heartbeat  # noqa: E402

release.load()
heartbeat.start()
brand.follow_changes()
sockets = counting_sockets(identify(URLRouter(routes)))
http = remembering_files(finishing_forms(HttpHandler()))
router = ProtocolTypeRouter({"http": http, "websocket": sockets})
application = behind_proxies(router)

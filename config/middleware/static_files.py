"""WhiteNoise, serving the copies that `config.release` keeps."""

import re
from collections.abc import Iterator

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseNotFound
from whitenoise.middleware import WhiteNoiseMiddleware

from config import release

_HASHED = re.compile(rf"{settings.STATIC_URL}[0-9a-f]{{{release.HASH_LENGTH}}}/")


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if file := self.find_file(request.path_info):
            response: HttpResponseBase = self.serve(file, request)
        elif _HASHED.match(request.path_info):
            # Another server may have that release, so no proxy may remember this.
            response = HttpResponseNotFound(headers={"Cache-Control": "no-store"})
        else:
            response = self.get_response(request)
        return response

    def candidate_paths_for_url(self, url: str) -> Iterator[str]:
        """An address with a hash gets that release's file, and one without gets this release's."""
        if settings.DEBUG:
            yield from super().candidate_paths_for_url(url)
        elif url.startswith(settings.STATIC_URL):
            own = release.static_folder()
            folder = own.parent if _HASHED.match(url) else own
            yield f"{folder}/{url.removeprefix(settings.STATIC_URL)}"

    def immutable_file_test(self, path: str, url: str) -> bool:
        return bool(_HASHED.match(url))

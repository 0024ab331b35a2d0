"""Sending part of the history as a file, under the limits that all exports share."""

from collections.abc import Iterator

from django.http import HttpRequest, StreamingHttpResponse
from django.utils.http import content_disposition_header

from accounts.authentication import asker
from accounts.lib.streaming import PacedStream
from games import limits
from games.history import feed


def download(
    request: HttpRequest, runs: Iterator[bytes], name: str, content_type: str
) -> StreamingHttpResponse:
    response = StreamingHttpResponse(
        content_type=content_type,
        headers={
            "Content-Disposition": content_disposition_header(True, name),
            "X-Accel-Buffering": "no",  # Or nginx would read it all, and hold it on disk.
        },
    )
    if request.method == "GET":
        leases = limits.export_leases(asker(request), anonymous=not request.user.pk)
        response.streaming_content = PacedStream(runs, feed.RUN / limits.EXPORT_RATE, leases)
    return response

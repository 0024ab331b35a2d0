"""A form that is sent twice is handled once, and both requests get the same response.

Two requests are the same if their address, fields and files are. The fields include the CSRF token,
which Django masks anew for each page that it renders, and `page_view`, which `page-view.js` changes
when Back shows a page again. So doing the same thing again on purpose is a new request, and a form
needs nothing but `{% csrf_token %}`. A view that a script polls sets `repeatable`.
"""

import asyncio
import base64
import hashlib
import json
import pickle
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.lib.client_address import Application
from accounts.lib.errors import OUTAGES, RequestError, unavailable
from accounts.models import FormSubmission
from config.middleware.errors import error_response

REMEMBERED = timedelta(minutes=2)
REMEMBERED_WITHOUT_SCRIPT = timedelta(seconds=3)
"""With no `page_view`, only time tells a double tap from going Back and pressing again."""
CLAIM_TIMEOUT = timedelta(minutes=1)
WAIT_SECONDS = 20
POLL_SECONDS = 0.05


@dataclass
class _Submission:
    key: str
    cipher: Fernet
    claimed: bool = False
    replay: HttpResponse | None = None


class IdempotentFormsMiddleware:
    """Goes outside the session and CSRF middleware, to keep the cookies that they set."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        submission: _Submission | None = getattr(request, "submission", None)
        if submission and submission.claimed:
            with suppress(*OUTAGES):  # The form was handled, and its sender must hear so.
                _finish(request, submission, response)
        return submission.replay if submission and submission.replay else response

    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        exempt = getattr(view, "csrf_exempt", False) or getattr(view, "repeatable", False)
        if request.method != "POST" or exempt or "csrfmiddlewaretoken" not in request.POST:
            return None
        submission = request.submission = _identify(request)  # type: ignore[attr-defined]
        try:
            _claim_or_wait(request, submission)
        except RequestError as error:
            return error_response(request, error)
        except OUTAGES as error:
            return error_response(request, unavailable(error), personal=False)
        # A blank for the session middleware, which would delete the cookie of a replaced session.
        return HttpResponse() if submission.replay else None


def finishing_forms(application: Application) -> Application:
    """Tells Django of a form's lost connection only once the response has begun.

    A browser drops its first request when it sends the second. Django would then let the view run
    on, but throw away its response and the session that it made, which the second is waiting for.
    """

    async def handle(scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] != "POST" or scope["path"].startswith("/api/"):
            return await application(scope, receive, send)
        responding, whole_body = asyncio.Event(), False

        async def receive_late() -> Any:
            nonlocal whole_body
            if whole_body:
                await responding.wait()
            message = await receive()
            whole_body = not message.get("more_body")
            return message

        async def send_and_note(message: Any) -> None:
            responding.set()
            await send(message)

        return await application(scope, receive_late, send_and_note)

    return handle


def _identify(request: HttpRequest) -> _Submission:
    files = []
    for field, uploads in request.FILES.lists():
        for upload in uploads:
            files.append([field, upload.name, hashlib.sha256(upload.read()).hexdigest()])
            upload.seek(0)
    sent = json.dumps([request.get_full_path(), sorted(request.POST.lists()), files])
    digest = salted_hmac(__name__, sent, algorithm="sha512").digest()
    return _Submission(digest[:32].hex(), Fernet(base64.urlsafe_b64encode(digest[32:])))


def _claim_or_wait(request: HttpRequest, submission: _Submission) -> None:
    """Sets `claimed` for the first request and `replay` for a repeat. Neither, for a stranger's."""
    deadline = time.monotonic() + WAIT_SECONDS
    while True:
        now = timezone.now()
        row, submission.claimed = FormSubmission.objects.get_or_create(
            key=submission.key, defaults={"expires_at": now + CLAIM_TIMEOUT}
        )
        if submission.claimed:
            return
        if row.expires_at <= now:
            FormSubmission.objects.filter(key=row.key, expires_at__lte=now).delete()
        elif row.response:
            cookies, response = pickle.loads(submission.cipher.decrypt(row.response))
            if _is_same_browser(request, cookies, response):
                submission.replay = response
            return
        elif time.monotonic() >= deadline:
            words = _("This form was sent already, and is still being handled. Reload in a moment.")
            raise RequestError(409, "in_progress", words)
        else:
            connection.close()  # Gives it back to the pool.
            time.sleep(POLL_SECONDS)


def _finish(request: HttpRequest, submission: _Submission, response: HttpResponse) -> None:
    row = FormSubmission.objects.filter(key=submission.key)
    if response.status_code >= 400 or response.streaming:
        row.delete()  # Nothing was added, so it may be tried again.
        return
    kept = submission.cipher.encrypt(pickle.dumps((_identity_cookies(request), response)))
    span = REMEMBERED if "page_view" in request.POST else REMEMBERED_WITHOUT_SCRIPT
    row.update(response=kept.decode(), expires_at=timezone.now() + span)


def _identity_cookies(request: HttpRequest) -> dict[str, str]:
    names = (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME)
    return {name: request.COOKIES.get(name, "") for name in names}


def _is_same_browser(request: HttpRequest, first: dict[str, str], response: HttpResponse) -> bool:
    """It has the cookies that the first request came with, or those that its response set."""
    given = {name: cookie.value for name, cookie in response.cookies.items()}
    return all(
        value in (first[name], given.get(name))
        for name, value in _identity_cookies(request).items()
    )

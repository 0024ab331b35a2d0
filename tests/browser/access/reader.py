"""One tab that goes round the toured site, as whoever a page is for."""

import re
from functools import cached_property

from tests.browser.visitor import Visitor

FORMS = [("stranger", "/accounts/signup/"), ("ada", "/events/new/")]


class Reader(Visitor):
    def __init__(self, page, tour):
        super().__init__(page)
        self.tour, self.asking, self.sources = tour, {}, {}

    def ask_for(self, headers):
        self.asking = headers
        self.page.context.set_extra_http_headers(headers)

    def page_of(self, who):
        self.page.context.clear_cookies()
        self.page.context.add_cookies(self.tour.cookies(who))
        return self.page

    def has_own_scripts(self, html):
        return not _scripts(html) <= self.common

    @cached_property
    def common(self):
        return _scripts(self.tour.get("ada", "/no-such-page/", **self.asking).text)

    def every_page(self):
        """Shows each page in turn, and then some forms that were sent empty. Yields its name."""
        scripted = []
        self.page_of("stranger").goto("/accounts/login/")
        for who, path in self.tour.pages:
            html = self.sources[who, path] = self.tour.get(who, path, **self.asking).text
            if self.has_own_scripts(html):
                scripted.append((who, path))
            else:
                # Written into the same window, where axe is loaded and warm: three times as quick.
                self.page.set_content(html)
                yield f"{path} as {who}"
        for who, path in scripted:
            self.page_of(who).goto(path)
            if path.endswith("/docs/"):
                self.page.locator(".opblock").first.wait_for()
            yield f"{path} as {who}"
        for who, path in FORMS:
            self.page_of(who).goto(path)
            form = self.page.locator("main form[method=post]").first
            form.evaluate("form => Object.assign(form, { noValidate: true }).requestSubmit()")
            self.page.locator(".errorlist").first.wait_for()
            yield f"{path} with errors"


def _scripts(html):
    return set(re.findall(r'<script[^>]* src="([^"]+)"', html))

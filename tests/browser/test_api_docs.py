from tests.browser.visitor import expect


def test_the_api_is_browsed_and_tried_under_the_sites_own_policy(visit, server):
    page, asked = visit().page, []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/")
    page.get_by_role("link", name="API for developers").click()
    page.get_by_text("List the games").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("Between Two Cities")
    page.get_by_text("Play or watch a match").click()
    expect(page.get_by_text("Each message is one of these.")).to_be_visible()
    expect(page.locator("#operations-WebSockets-watchMatch .try-out")).to_have_css(
        "display", "none"
    )
    assert [url for url in asked if not url.startswith((server.url, "data:", "blob:"))] == []

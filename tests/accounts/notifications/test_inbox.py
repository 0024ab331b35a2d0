from accounts.notifications import inbox


def test_a_notice_is_its_players_alone_as_text_and_new_once(ada, bo):
    inbox.notify([ada.player.pk], "webhook", "/", host="<b>Tea</b> at five")
    browser = ada.browser()
    assert "Inbox, 1 unread" in browser.get("/").text
    first, second = (browser.get("/accounts/inbox/").text for _ in range(2))
    assert "&lt;b&gt;Tea&lt;/b&gt; at five" in first
    assert (">New<" in first, ">New<" in second, "1 unread" in second) == (True, False, False)
    assert "Tea" not in bo.browser().get("/accounts/inbox/").text

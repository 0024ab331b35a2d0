import pytest
from websockets.exceptions import ConnectionClosed


def test_a_newcomer_makes_a_bot_and_revokes_its_token(visit, server):
    bot = visit(phone=True).sign_up()
    bot.page.goto("/accounts/settings/")
    bot.page.get_by_text("For developers", exact=True).click()
    bot.follow("Bot account")
    bot.page.get_by_label("cannot be undone").check()
    bot.press(f"Make {bot.name} a bot")
    bot.page.get_by_role("link", name="API tokens").last.click()
    bot.page.get_by_label("Name").fill("Engine")
    bot.page.get_by_label("Play", exact=True).check()
    bot.press("Make the token")
    program = server.client(bot.name, bot.page.locator("#secret").inner_text())
    assert bot.page.evaluate("document.documentElement.scrollWidth") == 360
    assert program.get("me/")["bot_account"] is True
    with program.news() as socket:
        assert socket.receive() == {"type": "ready"}
        bot.press("Revoke Engine")
        assert socket.receive()["code"] == "bad_token"
        with pytest.raises(ConnectionClosed):
            socket.receive()

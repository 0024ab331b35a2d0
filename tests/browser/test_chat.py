from tests.browser.partner import send
from tests.browser.visitor import expect

MARKUP = '<img src=x onerror="alert(1)"> & <b>bold</b>'


def test_markup_stays_text_and_a_push_leaves_a_half_typed_line_alone(ana, partners, match):
    draft, chat = ana.page.get_by_label("Say something"), ana.page.get_by_role("log")
    draft.press_sequentially("Half a")
    send(partners[0], match)
    partners[0].post(f"matches/{match}/chat/", text=MARKUP)
    expect(chat.locator("bdi")).to_have_text(MARKUP)
    ana.page.keyboard.type(" line\n")
    expect(chat.locator("bdi")).to_have_text([MARKUP, "Half a line"])
    expect(draft).to_have_value("")


def test_a_refused_line_is_explained_and_kept(ana, match):
    draft = ana.page.get_by_label("Say something")
    draft.evaluate("field => field.value = 'a'.repeat(501)")
    draft.press("Enter")
    expect(ana.page.locator("#chat-note")).to_contain_text("at most 500 characters")
    expect(draft).to_have_value("a" * 501)
    assert "400" in ana.errors.pop()


def test_a_phone_shows_new_lines_while_the_chat_is_closed(visit, partners):
    host, guest = partners
    match, watcher = host.open_table(guest), visit(phone=True)
    host.post(f"matches/{match}/chat/", text="Old news")
    watcher.page.goto(f"/matches/{match}/")
    expect(watcher.page.locator("#chat-lines")).to_contain_text("Old news")
    guest.post(f"matches/{match}/chat/", text="Good luck")
    expect(watcher.page.locator("#chat-peek", has_text="Good luck")).to_be_in_viewport()
    watcher.press("Chat 1")
    expect(watcher.page.get_by_role("log")).to_be_in_viewport()
    expect(watcher.page.get_by_role("link", name="Sign in to chat")).to_be_visible()


def test_a_leagues_chat_counts_unread_lines_and_keeps_a_draft(ana, partners):
    host, path = partners[0], f"leagues/talk-{partners[0].name}/"
    host.post("leagues/", slug=f"talk-{host.name}", name="Talk", game="cities", seats=2)
    ana.page.goto(f"/{path}")
    ana.press("Join")
    host.post(f"{path}chat/", text=MARKUP)
    ana.follow("Chat 1 unread")
    draft, chat = ana.page.get_by_label("Say something"), ana.page.get_by_role("log")
    expect(chat.locator("bdi")).to_have_text(MARKUP)
    draft.press_sequentially("Half a")
    host.post(f"{path}chat/", text="Spam")
    expect(chat).to_contain_text("Spam")
    host.http.delete(f"{path}chat/2/")
    expect(chat).not_to_contain_text("Spam")
    ana.follow("Back to the league")
    expect(ana.page.locator("#chat-count")).to_be_hidden()
    ana.follow("Chat")
    expect(draft).to_have_value("Half a")
    draft.press("Enter")
    expect(chat.locator("bdi")).to_have_text([MARKUP, "Half a"])

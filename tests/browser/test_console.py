"""An evening's event, from behind the organiser's desk."""

from concurrent.futures import ThreadPoolExecutor

from tests.browser.visitor import expect


def play_round(entrants, slug):
    matches = entrants[0].get(f"events/{slug}/")["rounds"][-1]["matches"]
    by_name = {entrant.name: entrant for entrant in entrants}
    with ThreadPoolExecutor(len(entrants)) as pool:
        playing = [
            pool.submit(by_name[seat["player"]].play, match)
            for match in matches
            for seat in entrants[0].get(f"matches/{match}/")["seats"]
        ]
    for seat in playing:
        seat.result()


def rule(organiser, title, button, reason):
    form = organiser.page.locator("details", has=organiser.page.get_by_text(title, exact=True))
    form.get_by_label("Reason").fill(reason)
    form.get_by_role("button", name=button).click()


def start(organiser):
    organiser.press("Start")
    organiser.press("Start the clocks")
    expect(organiser.page.get_by_text("Play is under way")).to_be_visible()


def test_an_event_with_a_no_show_and_a_voided_match(visit, server):
    organiser, entrants = visit(phone=True).sign_up(), server.players(7)
    page, slug, no_show, spare = organiser.page, organiser.name, entrants[0], entrants[-1]
    page.goto("/events/new/")
    page.get_by_label("Name", exact=True).fill(slug)
    page.get_by_role("radio", name="7", exact=True).check()
    page.get_by_role("radio", name="Cities", exact=True).check()
    expect(page.get_by_role("radio", name="4", exact=True)).to_be_checked()
    expect(page.get_by_role("radio", name="5", exact=True)).to_be_disabled()
    page.get_by_role("radio", name="Two Cities").check()
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_text("Rounds, clock and start").click()
    page.get_by_label("Rounds", exact=True).fill("2")
    organiser.press("Found the event")
    organiser.follow("Console")
    organiser.follow("Invite players")
    organiser.follow("Settings")
    page.get_by_label("Most entrants").fill("6")
    page.get_by_label("Check-in").check()
    organiser.press("Save")

    # A roster is invited. The last to accept has to wait, and everyone else is checked in.
    organiser.follow("Entrants")
    organiser.follow("Import a roster")
    roster = "\n".join(["username", *(entrant.name for entrant in entrants)]).encode()
    page.get_by_label("File").set_input_files(
        {"name": "roster.csv", "mimeType": "text/csv", "buffer": roster}
    )
    organiser.press("Preview")
    organiser.press("Send the invitations")
    expect(page.get_by_text("7 players were invited.")).to_be_visible()
    for entrant in entrants:
        entrant.post(f"events/{slug}/join/")
    page.reload()
    organiser.button("Check in").first.click()
    expect(page.get_by_text("1 checked in")).to_be_visible()
    organiser.press("Check everyone in")
    expect(page.get_by_text("6 checked in")).to_be_visible()

    organiser.follow("Pairings")
    page.get_by_label(no_show.name).check()
    page.get_by_role("group", name="Table 2").get_by_role("checkbox").last.check()
    organiser.press("Swap")
    expect(page.get_by_role("group", name="Table 2")).to_contain_text(no_show.name)
    start(organiser)

    # One cannot come to the table. The clocks stop while the one who waited is fetched.
    (missed,) = no_show.get("me/matches/")["results"]
    no_show.post(f"matches/{missed['id']}/substitute-request/")
    organiser.press("Pause")
    table = page.get_by_role("link", name="Table 2")
    expect(table.get_by_role("listitem").filter(has_text=no_show.name)).to_contain_text("to move")
    assert organiser.fits_the_screen()
    table.click()
    page.get_by_text("Substitute", exact=True).click()
    page.get_by_label("In place of").select_option(label=no_show.name)
    page.get_by_label("Name of the substitute").fill(spare.name)
    rule(organiser, "Substitute", "Seat the substitute", "Did not come")
    organiser.follow("Entrants")
    organiser.press(f"Withdraw {no_show.name}")
    organiser.press("Withdraw")
    organiser.press("Check in")
    expect(page.get_by_text("6 checked in")).to_be_visible()
    organiser.follow("Tables")
    organiser.press("Resume")
    play_round(entrants, slug)

    # The page notices the end of the round by itself.
    expect(page.get_by_text("6 players are ready")).to_be_visible()
    page.get_by_role("link", name="Table 1").click()
    page.get_by_text("Void", exact=True).click()
    rule(organiser, "Void", "Void the match", "Hands were shown")
    expect(page.get_by_text("Voided", exact=True)).to_be_visible()
    organiser.follow("News")
    page.get_by_label("Announcement").fill("Keep your hands to yourselves.")
    organiser.press("Announce")
    organiser.follow("Pairings")
    expect(page.get_by_label(no_show.name)).to_have_count(0)
    start(organiser)
    play_round(entrants, slug)
    expect(page.get_by_text("Play is under way")).to_be_hidden()

    page.get_by_role("heading", level=1).get_by_role("link").click()
    expect(page.get_by_text("Keep your hands to yourselves.")).to_be_visible()
    event = spare.get(f"events/{slug}/")
    assert event["status"] == "finished"
    assert sum(row["points"] for row in event["standings"]) == 30  # Three tables count, of four.
    assert [row["player"] for row in event["standings"] if row["withdrawn"]] == [no_show.name]

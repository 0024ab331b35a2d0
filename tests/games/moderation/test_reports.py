import pytest

from accounts.models import StaffAct
from games.models import ChatLine, Deal, Report
from games.play import writer
from games.play.match_spec import Table
from tests.support.cast import Person, play_out
from tests.support.social import inbox_of


def say(person, match, text):
    return person.post(f"matches/{match}/chat/", text=text).json()["number"]


def report(person, path, **fields):
    return person.browser().post(path, {"reason": "abuse", "note": "See."} | fields)


def test_a_line_is_copied_with_only_what_the_reporter_heard(ada, bo, cy, steward):
    match = ada.open_table(bo)
    say(ada, match, "Hello")
    aside = say(cy, match, "From the stands")
    rude = say(bo, match, "<script>rude")
    choices = ada.browser().get(f"/matches/{match}/report/").text
    assert [f"/report/{n}/" in choices for n in (1, aside, rude)] == [False, False, True]
    for number in (1, aside, 10**30):
        assert report(ada, f"/matches/{match}/report/{number}/").status_code == 404

    assert report(ada, f"/matches/{match}/report/{rude}/", note="").status_code == 302
    ChatLine.objects.all().delete()
    made = Report.objects.get()
    assert made.player == bo.player
    assert [*made.quotes.values_list("text", "reported")] == [
        ("Hello", False),
        ("<script>rude", True),
    ]
    assert "&lt;script&gt;rude" in steward.browser().get(made.get_absolute_url()).text


def test_a_private_match_cannot_be_read_by_reporting(ada, bo, cy):
    match = ada.open_table(bo, private=True)
    line = say(bo, match, "Between us")
    for path in (f"/matches/{match}/report/", f"/matches/{match}/report/{line}/"):
        assert cy.browser().get(path).status_code == 404
    assert "Between us" not in cy.browser().get("/players/bo/report/").text
    assert "/players/bo/report/" in ada.browser().get("/players/bo/").text
    assert "Between us" in ada.browser().get("/players/bo/report/").text


@pytest.mark.parametrize(
    ("whom", "fields", "cause"),
    [
        ("ada", {}, "yourself"),
        ("bo", {"note": " "}, "Say what happened"),
        ("bo", {"note": "a\0b"}, "Null characters"),
        ("bo", {"note": "a" * 1001}, "at most 1000"),
        ("bo", {"reason": "whim"}, "valid choice"),
    ],
)
def test_a_bad_report_is_refused_by_its_cause(ada, bo, whom, fields, cause):
    response = report(ada, f"/players/{whom}/report/", **fields)
    assert (response.status_code, cause in response.text) == (400, True)
    assert not Report.objects.exists()


def test_reports_are_neither_doubled_nor_unlimited(ada, bo, settings):
    settings.THROTTLE = True
    answers = [report(ada, "/players/bo/report/", note="My own words") for _ in range(11)]
    assert [each.status_code for each in answers] == [302, *[409] * 9, 429]
    assert "My own words" in answers[-1].text
    assert Report.objects.count() == 1


@pytest.mark.parametrize(
    ("action", "news"),
    [("dismiss", "no action"), ("handled", "acted on it"), ("mute", "acted on it")],
)
def test_a_decision_is_recorded_and_told_once(ada, bo, steward, decide, action, news):
    report(ada, "/players/bo/report/")
    made, pages = Report.objects.get(), steward.browser()
    assert made.get_absolute_url() in pages.get("/staff/reports/").text
    assert decide(steward, made, action, reason=" ").status_code == 400
    assert decide(steward, made, action).status_code == 302
    assert decide(steward, made, "suspend").status_code == 409

    act = StaffAct.objects.get()
    assert (act.by, act.action, act.reason) == (steward.player, action, "Be <kind>.")
    (told,) = inbox_of(ada)
    assert news in told
    assert len(inbox_of(bo)) == (action == "mute")
    theirs = bo.browser().get("/reports/").text
    assert ("Be &lt;kind&gt;." in theirs) == (action == "mute")
    assert "steward" not in theirs
    assert "All quiet" in pages.get("/staff/reports/").text
    assert made.get_absolute_url() in pages.get("/staff/reports/closed/").text
    assert "by steward" in pages.get("/staff/record/").text


def test_staff_who_are_playing_wait_to_read_the_stands(ada, bo, cy, steward, decide):
    match = steward.open_table(ada, game="cities")
    line = say(bo, match, "A tip")
    report(cy, f"/matches/{match}/report/{line}/", note="A tip, he said")
    made, pages = Report.objects.get(), steward.browser()
    admin = ["report/", f"report/{made.pk}/change/", "quote/"]
    staff = ["reports/", f"reports/{made.pk}/", f"players/{bo.player.pk}/"]
    for path in [f"/staff/{each}" for each in staff] + [f"/admin/games/{each}" for each in admin]:
        assert "A tip" not in pages.get(path).text
    assert decide(steward, made, "dismiss").status_code == 403
    assert "A tip" in Person("other", is_staff=True).browser().get(made.get_absolute_url()).text
    play_out(match)
    assert "A tip" in pages.get(made.get_absolute_url()).text


def test_a_sealed_match_is_withheld_from_all_staff(ada, bo, steward):
    deal = Deal.objects.create(game="cities", seed="07" * 32)
    match = writer.start_table(Table("cities", 2), [ada.player, bo.player], deal).id
    report(ada, f"/matches/{match}/report/{say(bo, match, 'The deal')}/")
    address = Report.objects.get().get_absolute_url()
    assert steward.browser().get(address).status_code == 403
    writer.unseal(deal.pk)
    assert steward.browser().get(address).status_code == 200


def test_staff_do_not_learn_who_reported_them(ada, steward):
    other = Person("other", is_staff=True)
    report(ada, "/players/steward/report/")
    assert (inbox_of(steward), inbox_of(other)) == ([], ["A new report is waiting for staff."])
    pages = steward.browser()
    assert pages.get(Report.objects.get().get_absolute_url()).status_code == 404
    for path in ("/staff/reports/", f"/staff/players/{steward.player.pk}/"):
        assert "From ada" not in pages.get(path).text
    assert ">ada<" not in pages.get("/admin/games/report/").text


def test_only_staff_open_the_staffs_pages(ada, bo, stranger, decide):
    report(ada, "/players/bo/report/")
    for path in ("reports", "reports/closed", "reports/1", "players/1", "record"):
        assert ada.browser().get(f"/staff/{path}/").status_code == 403
        assert stranger.browser().get(f"/staff/{path}/").status_code == 302
    assert decide(ada, bo, "suspend").status_code == 403
    assert not StaffAct.objects.exists()


def test_a_guest_cannot_report(ada, bo):
    match = ada.open_table(bo)
    guest = Person("Guest 1", is_guest=True)
    assert "/signup/" in report(guest, f"/matches/{match}/report/{say(bo, match, 'Hi')}/").url
    assert not Report.objects.exists()


def test_the_only_staff_get_a_report_about_themselves_without_its_reporter(steward, decide):
    match = (quill := Person("quill")).open_table(steward)
    say(quill, match, "My own words")
    path = f"/matches/{match}/report/{say(steward, match, 'Hopeless')}/"
    assert "only staff" in quill.browser().get(path).text
    report(quill, path)
    play_out(match)
    made, pages = Report.objects.get(), steward.browser()
    queue, case = (pages.get(url).text for url in ("/staff/reports/", made.get_absolute_url()))
    assert (made.get_absolute_url() in queue, "Hopeless" in case) == (True, True)
    assert "quill" not in queue + case
    assert "My own words" not in case
    assert inbox_of(steward)[-1] == "A new report is waiting for staff."
    assert decide(steward, made, "dismiss").status_code == 302

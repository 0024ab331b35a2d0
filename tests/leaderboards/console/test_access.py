import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from leaderboards.competitions import entries, stages
from leaderboards.views.console.urls import urlpatterns
from tests.support.cast import Person, play_out
from tests.support.organising import Console, found, tables

PAGES = [str(each.pattern).split("console/")[1] for each in urlpatterns]
IN_PERSON = ["results/", "print/", "entrants/<int:entrant>/"]
ACTIONS = [
    "pause",
    "start",
    "swap",
    "invite",
    "withdraw",
    "preview",
    "announce",
    "save",
    "appoint",
    "cancel",
    "void",
]


@pytest.mark.sqlite_only
@pytest.mark.parametrize(
    ("kind", "terms"), [("league", {}), ("event", {}), ("event", {"venue": "in-person"})]
)
def test_every_route_opens_to_organisers_and_staff_alone(ada, bo, cy, stranger, kind, terms):
    cup = found(ada, kind, entrants=3, **terms)
    entry = entries.join(cup, bo.player)
    stages.start_next(cup)
    found(cy, kind, slug="rival")
    found(cy, "event" if kind == "league" else "league")  # The same slug, of the other kind.
    if cup.in_person:
        pages = [page.replace("<int:entrant>", str(entry.pk)) for page in IN_PERSON]
    else:
        online = [page for page in PAGES if page not in IN_PERSON]
        pages = [page.replace("<slug:match_id>", tables(cup)[0].id) for page in online]
    for person in (ada, Person("sam", is_staff=True)):
        console = Console(person, cup)
        assert {console.get(page).status_code for page in pages} == {200}
    for person, status in ((stranger, 302), (Person("di"), 403), (bo, 403), (cy, 403)):
        console = Console(person, cup)
        with CaptureQueriesContext(connection) as queries:
            answers = [console.get(page) for page in pages] + [
                console.http.post(console.root + page, {"action": action, "player": "p0"})
                for page in pages
                for action in ACTIONS
            ]
        assert {answer.status_code for answer in answers} == {status}
        assert all(query["sql"].startswith("SELECT") for query in queries)


def test_a_rivals_table_is_not_reached_through_ones_own_console(ada, bo):
    cup, rival = found(ada, entrants=3), Console(bo, found(bo, slug="rival"))
    stages.start_next(cup)
    page = f"tables/{tables(cup)[0].id}/"
    voiding = rival.http.post(rival.root + page, {"action": "void", "reason": "Spite"})
    assert (rival.get(page).status_code, voiding.status_code) == (404, 404)


def test_of_a_sealed_table_only_who_is_awaited_is_shown(ada):
    cup = found(ada, entrants=6, format="same-deal")
    stages.start_next(cup)
    done, running = tables(cup)
    play_out(done.id)
    for page in ("", "tables/", f"tables/{done.id}/", f"tables/{running.id}/"):
        text = Console(ada, cup).get(page).text
        assert ("to move" in text) == (done.id not in page)
        for secret in (done.seed, 'class="time"', "medal", "set-places", f"/matches/{done.id}"):
            assert secret not in text


@pytest.mark.postgresql_only
def test_nonsense_in_any_field_breaks_no_page(ada):
    cup = found(ada, entrants=3)
    console = Console(ada, cup)
    fields = [
        "player",
        "names",
        "team",
        "entry",
        "stamp",
        "text",
        "name",
        "cap",
        "starts_at",
        "reason",
        "seconds",
    ]
    for junk in ("", "\0", "9" * 40, "²"):
        for page in PAGES:
            if "<" not in page and page not in ("cancel/", *IN_PERSON):
                assert console.get(page, name=junk, stage=junk).status_code == 200
                for action in ("swap", "start", "invite", "withdraw", "save", "announce"):
                    console.press(page, action, **dict.fromkeys(fields, junk))
    assert not cup.stages.exists()

import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from accounts.lib.errors import RequestError
from accounts.models import Player
from leaderboards.files import roster
from tests.support.organising import Console, found
from tests.support.workbooks import rewritten, strict, xlsx

CLEAN = "username,division,team\nZoë,1,Owls\n007,2,Owls\n1.50,,\n"
HEADER = ["username", "division", "team"]


def zipped(**parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.fixture
def league(ada):
    for name in ("Zoë", "007", "1.50"):
        Player.objects.create_user(name)
    return found(ada, "league", game="link-city", seats=2)


@pytest.fixture
def run(league, tmp_path):
    def import_roster(raw, *options):
        (tmp_path / "roster").write_bytes(raw)
        printed = io.StringIO()
        call_command("import_roster", "cup", tmp_path / "roster", *options, stdout=printed)
        return printed.getvalue().splitlines()

    return import_roster


SAVED = {
    "clean": CLEAN.encode(),
    "semicolons": CLEAN.replace(",", ";").replace("1.50", "1,5").encode("cp1252"),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "case": CLEAN.replace("username", "User Name").replace("Zoë", "zOë").encode(),
    "title": f"Winter league\nPlayers\nAs of May\n\n{CLEAN}".replace(",,", "").encode(),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n").encode(),
    "numbers": CLEAN.replace("007,2", "7,2.0").replace("1.50", "1.5").encode(),
    "xlsx": xlsx([["Notes"]], [["Roster"], [], HEADER, ["Zoë", 1, "Owls"], [7, 2, "Owls"], [1.5]]),
    "strict": strict(xlsx([HEADER, ["Zoë", 1, "Owls"], [7, 2, "Owls"], [1.5]])),
    "merged": xlsx([HEADER, ["Zoë", 1, "Owls"], [7, 2], [1.5]], merged=["C2:C3"]),
    "formulas": rewritten(
        xlsx([[*HEADER, "notes"], ["Zoë", 1, "Owls", "=Z9"], [7, 2, "=C2"], [1.5, None, "=C9"]]),
        {
            '"C3"><f>C2</f>': '"C3" t="str"><f>C2</f><v>Owls</v>',
            '"C4"><f>': '"C4" t="str"><f>',
        },
    ),
    "notes of several lines": CLEAN.replace("team", "team,notes")
    .replace("1,Owls", '1,Owls,"Late,\nbut keen, too" ')
    .encode(),
    "markdown": b"| username | division | team |\n|---|---|---|\n"
    + "| Zoë | 1 | Owls |\n| 007 | 2 | Owls |\n| 1.50 | | |".encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_however_it_was_saved_it_reads_the_same(league, run, how):
    assert run(SAVED[how]) == [
        "Zoë: invited, division 1, team Owls",
        "007: invited, division 2, team Owls",
        "1.50: invited",
    ]
    stored = league.entries.filter(state="invited").values_list("player__username", "tier", "team")
    assert list(stored) == [("Zoë", 1, "Owls"), ("007", 2, "Owls"), ("1.50", None, "")]


def test_a_dry_run_and_a_second_run_invite_nobody(league, run):
    assert run(b"ada", "--dry-run") == ["ada: would be invited"]
    assert not league.entries.exists()
    assert run(b"ada") + run(b"ada") == ["ada: invited", "ada: already invited"]
    assert league.founder.notices.count() == 1


def test_each_bad_row_is_named_and_nobody_is_invited(league, run, bo, cy):
    rows = CLEAN + "nobody,1,\nzoë,1,\nada,top,\nbo,1,OWLS\n,1,\ncy,1,Owls,Larks\n"
    with pytest.raises(CommandError) as refused:
        run(rows.encode())
    assert str(refused.value).splitlines()[1:] == [
        "Row 5: No player is called “nobody”.",
        "Row 6: Zoë is listed already, in row 2.",
        "Row 7: The division “top” is not a whole number from 1, the top, to 99.",
        "Row 8: The team “OWLS” is full: a table seats 2.",
        "Row 9: The name is missing.",
        "Row 10: This row has more cells than there are headings.",
    ]
    assert not league.entries.exists()


def test_a_number_that_could_be_two_players_is_not_guessed(run):
    Player.objects.create_user("7")
    assert run(b"7", "--dry-run") == ["7: would be invited"]
    with pytest.raises(CommandError, match="7 could be 007 / 7"):
        run(xlsx([[7]]))


def test_invited_players_can_change_teams_with_each_other(league, run, bo):
    run(b"username,team\nada,A\nbo,A\n007,B\n1.50,B")
    run(b"username,team\nada,B\n007,A")
    assert [entry.team for entry in league.entries.all()] == ["B", "A", "A", "B"]


UNREADABLE = {
    "unpack to at most 5 MB": zipped(sheet=b" " * 6_000_000),
    "damaged": xlsx([HEADER])[:-40],
    "not xlsx": zipped(letter=b"Dear all"),
    "at most 10 sheets": xlsx(*[[]] * 10),
    "Several sheets": xlsx([HEADER], [HEADER]),
    "at most 2000 players": b"ada\n" * 2001,
    "at most 1024 KB": b"a" * 1_100_000,
    "xls file": b"\xd0\xcf\x11\xe0",
    "two columns": b"username,team,Team\nada,A,B",
    "No column is headed": b"ada,1\nbo,2",
    "no names": b"",
    "quote .* in line 2 is not closed": b'username\n"ada\nbo\ncy\n',
    "quote .* in line 3 is not closed": b'username,team\nada,A\nbo,"A\ncy,"B"\n',
    "quotes separate": b'sep="\nada',
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_a_file_that_cannot_be_read_is_told_why(db, cause):
    with pytest.raises(RequestError, match=cause):
        roster.read(UNREADABLE[cause])


def test_the_page_invites_only_what_it_previewed(ada, league):
    console = Console(ada, league)

    def preview(raw):
        return console.press("roster/", "preview", file=SimpleUploadedFile("r", raw))

    assert "Send the invitations" not in preview(b"nobody").text
    earlier, latest = (preview(raw).context["stamp"] for raw in (b"ada", SAVED["xlsx"]))
    assert "out of date" in console.press("roster/", "invite", stamp=earlier).text
    assert not league.entries.exists()
    assert "3 players were invited" in console.press("roster/", "invite", stamp=latest).text


FORM = b"Timestamp,Name,Plaza username\n2026-01-02 10:00,Bo,ada\n2026-01-02 10:05,Ada,cy\n"


@pytest.mark.parametrize(
    "raw",
    [
        FORM,
        b"Player list\n" + FORM,
        b"Name,Discord username,What are you called on Plaza?\nAda L,ada_l,ada\nCy T,cyt,cy",
        b"Zeitstempel;Wer bist du?\n02.01.2026;ada\n03.01.2026;cy",
        b"Your Plaza name\nada\ncy",
        b"1,ada\n2,cy",
        b"ada, cy",
    ],
)
def test_names_are_found_by_their_heading_or_their_accounts(run, bo, cy, raw):
    assert run(raw) == ["ada: invited", "cy: invited"]


def test_no_player_of_a_plain_list_is_taken_for_a_heading(run):
    names = ["username7", "ada", "player", "007"]
    for name in ("username7", "player"):
        Player.objects.create_user(name)
    assert run("\n".join(names).encode()) == [f"{name}: invited" for name in names]
    with pytest.raises(CommandError, match="Row 1: No player is called “adda”"):
        run(b"adda,Owls\n007,Owls\nada,Larks")


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (xlsx([HEADER, ["ada"], ["=Z9"]]), "Row 3: Cell A3 has a formula whose result was not"),
        (xlsx([HEADER, ["ada", 1, "=Z9"]]), "Row 2: Cell C2 has a formula"),
        (xlsx([HEADER, ["ada", 1, "#N/A"]]), "Row 2: Cell C2 holds the error #N/A"),
        (b'username,team\nada,"Owls\n007,Owls"', "Row 2: A quote"),
    ],
    ids=range(4),
)
def test_a_cell_whose_value_is_unknown_is_named(run, raw, cause):
    with pytest.raises(CommandError, match=cause):
        run(raw)


@pytest.mark.parametrize(
    ("team", "encoding"), [("Łódź", "cp1250"), ("Совы", "cp1251"), ("Ada’s", "cp1252")]
)
def test_windows_encodings(run, bo, team, encoding):
    raw = f"username,team\nada,{team}\nbo,{team}\n".encode(encoding)
    assert run(raw) == [f"ada: invited, team {team}", f"bo: invited, team {team}"]


def test_the_organiser_can_choose_the_columns(ada, bo, cy, league, run):
    chosen = run(FORM, "--dry-run", "--username-column=name", "--team-column=3")
    assert chosen == ["bo: would be invited, team ada", "ada: would be invited, team cy"]
    with pytest.raises(CommandError, match="There are: Timestamp, Name, Plaza username"):
        run(FORM, "--username-column=nick")

    console = Console(ada, league)
    page = console.press("roster/", "preview", file=SimpleUploadedFile("r", FORM))
    assert "Names are from “Plaza username”" in page.text
    page = console.press("roster/", "columns", stamp=page.context["stamp"], username=2, team=2)
    assert "Choose a different column" in page.text
    page = console.press("roster/", "columns", stamp=page.context["stamp"], username=2, team="")
    console.press("roster/", "invite", stamp=page.context["stamp"])
    assert [str(entry) for entry in league.entries.all()] == ["bo", "ada"]

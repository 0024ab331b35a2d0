"""`translate` on a small game of its own, and then on the catalogues that Plaza ships."""

import io
import re

import pytest
from django.core.management import CommandError, call_command

from games import plugins
from games.management import catalogues
from tests.support.needs import need

SOURCE = {
    "words.py": """
_("Hello, %(name)s")
_("{count} left")
_("Write [words](address), as in [the help](/help/)")
pgettext("verb", "Open")
ngettext("One move", "%(count)d moves", count)
""",
    "page.html": "{% blocktranslate %}<b>Well</b> done{% endblocktranslate %}",
    "board.js": 'fill(gettext("Seat %(seat)s"), { seat });',
}
GERMAN = {
    "Hello, %(name)s": "Hallo, %(name)s",
    "{count} left": "Noch {count}",
    "Write [words](address), as in [the help](/help/)": "[Text](Adresse), wie in [Hilfe](/help/)",
    "Open": "Öffnen",
    "<b>Well</b> done": "<b>Gut</b> gemacht",
    "Seat %(seat)s": "Platz %(seat)s",
}


@pytest.fixture(autouse=True)
def _gettext():
    need("gettext", "xgettext")


def translate(*arguments):
    call_command("translate", "de", "--game", "cities", *arguments, stdout=io.StringIO())


def faults():
    with pytest.raises(CommandError) as raised:
        translate("--check")
    return [line.partition(".po: ")[2] for line in str(raised.value).splitlines()[1:]]


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setattr(plugins, "folder", lambda slug: tmp_path)
    for name, text in SOURCE.items():
        (tmp_path / name).write_text(text)
    translate()
    for po in tmp_path.rglob("*.po"):
        text = po.read_text().replace('[0] ""', '[0] "Ein Zug"')
        text = text.replace('[1] ""', '[1] "%(count)d Züge"')
        for english, german in GERMAN.items():
            text = text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{german}"')
        po.write_text(text)
    translate()
    return tmp_path


def test_catalogues_change_only_when_the_messages_do(game):
    def written():
        return {file: file.read_bytes() for file in (game / "locale").rglob("*.*")}

    before = written()
    edit(game / "words.py", '_("{count}', '\n\n_("{count}')
    translate("--check")
    translate()
    assert written() == before
    assert len(before) == 4

    edit(game / "words.py", "Hello,", "Hello there,")
    assert faults() == [
        "not in the catalogue: 'Hello there, %(name)s'",
        "no longer in the source: 'Hello, %(name)s'",
    ]
    assert written() == before
    translate()
    assert faults() == ["not translated: 'Hello there, %(name)s'"]
    po = (game / "locale/de/LC_MESSAGES/django.po").read_text()
    assert not re.search(r"Hallo|Creation-Date|words.py:", po)


def test_each_kind_of_fault_is_named(game):
    folder = game / "locale/de/LC_MESSAGES"
    (game / "all.pot").write_text((folder / "django.po").read_text())
    (game / "js.pot").write_text((folder / "djangojs.po").read_text())
    for old, new, fault in [
        ('msgctxt "verb"', '#, fuzzy\nmsgctxt "verb"', "fuzzy: 'Open' (verb)"),
        ("Öffnen", "", "not translated: 'Open' (verb)"),
        ("Öffnen", "Aufmachen", "not compiled: 'Open' (verb)"),
        ("Öffnen", '\\"Öffnen\\"', "stray \": 'Open' (verb)"),
        ("Hallo, %(name)s", "Hallo", "wrong placeholder %(name)s: 'Hello, %(name)s'"),
        ("Hallo, %(name)s", "Hallo, %(name)s 1 %", "stray %: 'Hello, %(name)s'"),
        ("Noch {count}", "Noch {count} {zahl}", "wrong placeholder {zahl}: '{count} left'"),
        ("%(count)d Züge", "Züge", "wrong placeholder %(count)d: 'One move'"),
        ("%(count)d Züge", "", "a plural form is missing: 'One move'"),
        ("%(count)d moves", "%(count)d turns", "no longer in the source: 'One move'"),
        ("<b>Gut</b>", "<b>Gut", "wrong tag or link: '<b>Well</b> done'"),
        (
            "[Hilfe](/help/)",
            "[Hilfe](/hilfe/)",
            "wrong tag or link: 'Write [words](address), as in [the help](/help/)'",
        ),
        ("<b>Gut</b>", "</b>Gut<b>", "tags out of order: '<b>Well</b> done'"),
        ("Platz %(seat)s", "Platz %(seat)", "wrong placeholder %(seat)s: 'Seat %(seat)s'"),
    ]:
        domain, template = ("djangojs", "js.pot") if "seat" in old else ("django", "all.pot")
        po = folder / f"{domain}.po"
        assert not list(catalogues.faults(game / template, po))
        edit(po, old, new)
        assert fault in catalogues.faults(game / template, po)
        po.write_text((game / template).read_text())

    assert not list(catalogues.clashes([folder / "django.po", game / "all.pot"]))
    edit(game / "all.pot", "Öffnen", "Aufmachen")
    (clash,) = catalogues.clashes([folder / "django.po", game / "all.pot"])
    assert re.search(r"translated otherwise in .*: 'Open' \(verb\)", clash)


@pytest.mark.slow
def test_every_shipped_catalogue_is_whole():
    """To mend it, run `manage.py translate`, fill in what is new, and run that again."""
    call_command("translate", "--check", stdout=io.StringIO())

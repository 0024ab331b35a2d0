import pytest

from games.models import Note
from tests.support.cast import refusal

TEXT = "\n  Keep the park.\n</textarea><script>"


def test_a_note_is_kept_as_typed_for_its_writer_alone(ada, bo):
    match = ada.open_table(bo)
    note = f"matches/{match}/note/"
    assert ada.put(note, text="First").json() == {"text": "First"}
    ada.put(note, text=TEXT)
    assert [each.get(note).json() for each in (ada, bo)] == [{"text": TEXT}, {"text": ""}]
    pages = [each.browser().get(f"/matches/{match}/").text for each in (ada, bo)]
    assert "\n\n  Keep the park.\n&lt;/textarea&gt;&lt;script&gt;</textarea>" in pages[0]
    assert "Keep the park" not in pages[1]
    ada.put(note, text="")
    assert not Note.objects.exists()


@pytest.mark.parametrize("body", [{}, {"text": 3}, {"text": "x" * 4001}, {"text": "\0"}])
def test_a_bad_note_is_refused_and_the_last_one_stays(ada, bo, body):
    note = f"matches/{ada.open_table(bo)}/note/"
    ada.put(note, text="Good")
    assert refusal(ada.put(note, **body)) == (400, "invalid")
    assert ada.get(note).json() == {"text": "Good"}

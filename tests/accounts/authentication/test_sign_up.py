import pytest

from accounts.models import Player
from tests.support.entrance import PASSWORD, sign_up


def test_up_out_and_in_again_with_no_mail(db, client, mailoutbox):
    assert sign_up(client, "Zoë").status_code == 302
    assert client.get("/api/v1/me/matches/").status_code == 200
    client.post("/accounts/logout/")
    assert client.get("/api/v1/me/matches/").status_code == 401
    client.post("/accounts/login/", {"login": "zoë", "password": PASSWORD})
    assert client.get("/api/v1/me/matches/").status_code == 200
    assert client.get("/players/Zoë/").status_code == 200
    assert mailoutbox == []


@pytest.mark.parametrize("name", ["ADA", "Bot Brick", "<b>", "..", "=1+1", "a/b", "x" * 31, "a\0"])
def test_a_name_that_is_taken_or_unsafe_is_refused(ada, client, name):
    assert "username" in sign_up(client, name).context["form"].errors
    assert Player.objects.count() == 1


def test_a_weak_password_is_refused(db, client):
    assert "password1" in sign_up(client, "ada", "password").context["form"].errors


@pytest.mark.parametrize("name", ["\u0430da", "\uff41da", "\u3164", "ada\u1160"])
def test_a_name_in_disguise_is_refused(db, client, name):
    assert "username" in sign_up(client, name).context["form"].errors


@pytest.mark.parametrize("name", ["Жанна_7", "Ζωή", "민준", "太郎x"])
def test_any_alphabet_will_do(db, client, name):
    assert sign_up(client, name).status_code == 302

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from config import settings as product


def test_a_password_of_the_first_release_signs_in_and_is_stored_anew(client, ada, settings):
    settings.PASSWORD_HASHERS = product.PASSWORD_HASHERS
    player = ada.player
    player.password = PBKDF2PasswordHasher().encode("three lanterns", "salt", iterations=10)
    player.save()
    typed = {"login": player.username, "password": "three lanterns"}

    assert client.post("/accounts/login/", typed).status_code == 302

    player.refresh_from_db()
    assert player.password.startswith("argon2$argon2id$v=19$m=47104,t=1,p=1$")
    assert player.check_password("three lanterns")
    assert client.get("/api/v1/me/").status_code == 200

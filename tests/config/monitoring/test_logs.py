import json
import logging

import pytest
from django.db import IntegrityError

from config.monitoring import logs
from games.models import Match
from games.play import queries


@pytest.fixture(params=[logs.Plain, logs.Json])
def written(request, caplog):
    return lambda: "\n".join(map(request.param().format, caplog.records))


def test_a_failure_is_logged_without_the_secrets_that_it_quotes(ada, monkeypatch, written):
    match = Match.objects.get(pk=ada.open_table(seats=2, private=True))
    password = "-".join(["open", "sesame"])

    def fail(*_):
        link = f"/matches/x/?invitation={match.invitation}&chat=true"
        raise ValueError(f"{ada.token} {match.seed} {link} redis://:{password}@cache:6379/0")

    monkeypatch.setattr(queries, "visible", fail)
    ada.http.raise_request_exception = False
    assert ada.get(f"matches/{match.id}/view/", invitation=match.invitation).status_code == 500

    assert "ValueError: [hidden] [hidden] /matches/x/?invitation=[hidden]&chat=true" in written()
    assert "redis://:[hidden]@cache:6379/0" in written()
    for secret in (ada.token, match.seed, match.invitation, password, match.id):
        assert secret not in written()


def test_a_discord_address_is_hidden(written):
    logging.getLogger("games").error("https://discord.com/api/webhooks/123456789012345678/a-b_c no")
    assert "/webhooks/123456789012345678/[hidden] no" in written()


@pytest.mark.postgresql
def test_a_row_that_the_database_quotes_is_hidden(ada, written):
    match = Match.objects.get(pk=ada.open_table(seats=2))
    with pytest.raises(IntegrityError) as refused:
        Match.objects.update(hints=True, league="cup")
    logging.getLogger("games").error("It failed", exc_info=refused.value)
    assert "hints_only_in_practice" in written()
    assert match.invitation not in written()


def test_a_request_is_one_line_that_names_its_route_and_not_its_path(client, db, settings, caplog):
    settings.MIDDLEWARE = ["config.monitoring.logs.RequestLogMiddleware", *settings.MIDDLEWARE]
    status = client.get("/accounts/unsubscribe/a-key/?invitation=another").status_code
    (line,) = map(logs.Json().format, caplog.records)
    assert "a-key" not in line
    assert "another" not in line
    told = {"method": "GET", "route": "/accounts/unsubscribe/<str:key>/", "status": status}
    assert json.loads(line).items() >= (told | {"level": "INFO", "address": "127.0.0.1"}).items()

"""Webhooks held to the OpenAPI document here, since the fuzzer is never allowed to have one."""

from games.models.webhooks import Topic
from leaderboards.competitions import stages
from tests.support import in_person
from tests.support.cast import Person, play_out
from tests.support.contract import answer, conforms, document
from tests.support.rulings import ruled


def test_every_message_and_answer_is_as_described(ada, bo, settings):
    settings.WEBHOOK_NETWORKS = ["127.0.0.1/32"]
    hook = answer(ada.post("webhooks/", url="http://hooks.test/", topics=Topic.values))
    own = f"webhooks/{hook['id']}/"
    answer(ada.post(f"{own}ping/"))
    terms = {"slug": "cup", "name": "Cup", "game": "two-cities", "seats": 2}
    answer(ada.post("leagues/", **terms))
    answer(ada.post("events/", format="swiss", rounds=1, **terms))
    for person in (ada, bo):
        answer(person.post("leagues/cup/join/"))
        answer(person.post("events/cup/join/"))
    [division] = answer(ada.post("leagues/cup/seasons/"))["divisions"]
    for match in division["matches"] + answer(ada.post("events/cup/rounds/"))["matches"]:
        play_out(match)
    assert answer(ada.get("leagues/cup/seasons/1/"))["status"] == "finished"
    assert answer(ada.get("events/cup/"))["status"] == "finished"
    answer(ada.post("leagues/cup/announcements/", text="Well played."))
    ruled(Person("steward", is_staff=True), match, "void")
    stages.start_next(in_person.found(ada, 1, 1, slug="hall", seats=2))
    answer(ada.post("events/hall/rounds/1/tables/1/result/", scores=[2, 1]))

    log, described = (
        answer(ada.get(f"{own}deliveries/", limit=1000))["results"],
        document()["webhooks"],
    )
    for delivery in log:
        body = described[delivery["topic"]]["post"]["requestBody"]["content"]["application/json"]
        conforms(delivery["body"], body["schema"])
    assert {delivery["topic"] for delivery in log} == set(described)
    off = ada.http.patch(f"/api/v1/{own}", {"active": False}, content_type="application/json")
    assert answer(off) == answer(ada.get(own)) == answer(ada.get("webhooks/"))["results"][0]

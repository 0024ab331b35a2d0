import random
import threading
from concurrent.futures import ThreadPoolExecutor

from tests.support.cast import EVERY_GAME, SEED


def together(work, people):
    line = threading.Barrier(len(people))
    with ThreadPoolExecutor(len(people)) as pool:
        return list(pool.map(lambda person: work(person, lambda: line.wait(60)), people))


def test_seven_who_move_in_the_same_instant_lose_no_move(server):
    people = server.players(7)
    match = people[0].open_table(*people[1:], seed=SEED)

    def play(person, all_ready):
        chance, answered = random.Random(people.index(person)), []
        with person.socket(match) as socket:
            view = socket.receive()
            for turn in range(7 * 3):
                while not view["legal"]:
                    view = socket.receive()
                all_ready()
                while view["turn"] == turn:
                    move = chance.choice(view["legal"])
                    view = socket.move(view, move)
                answered.append(move)
        return answered

    answered = together(play, people)
    log = people[0].finished(match)["moves"]
    assert [[line["move"] for line in log if line["seat"] == seat] for seat in range(7)] == answered


def test_votes_cast_in_the_same_instant_are_all_kept(server):
    people = server.players(6)
    match = people[0].open_table(*people[1:], game="link-city", seed=SEED)
    while len(awaiting := people[0].view(match)["awaiting"]) == 1:
        view = people[awaiting[0]].view(match)
        people[awaiting[0]].post(
            f"matches/{match}/moves/", turn=view["turn"], move=view["legal"][0]
        )

    def vote(person, all_ready):
        view = person.view(match)
        all_ready()
        person.post(f"matches/{match}/moves/", turn=view["turn"], move=view["legal"][view["seat"]])
        return view["turn"] + 1

    voters = [people[seat] for seat in awaiting]
    assert together(vote, voters) == [voter.view(match)["turn"] for voter in voters]
    assert {move["type"] for move in people[1].view(match)["legal"]} == {"settle"}


@EVERY_GAME
def test_a_race_for_the_last_seat_gives_one_seat(server, game):
    host, *rivals = server.players(6)
    match = host.open_table(game=game, seats=2)

    def join(person, all_ready):
        all_ready()
        return person.http.post(f"matches/{match}/join/").status_code

    assert sorted(together(join, rivals)) == [200, 409, 409, 409, 409]
    assert len(host.get(f"matches/{match}/")["seats"]) == 2


def test_many_tabs_are_one_seat_and_one_move(server):
    host, guest = server.players(2)
    match = host.open_table(seats=3, bots=["easy"])

    def join_and_move(person, all_ready):
        all_ready()
        person.post(f"matches/{match}/join/")
        move = person.view(match)["legal"][0]
        all_ready()
        return person.post(f"matches/{match}/moves/", turn=0, move=move)["turn"]

    assert together(join_and_move, [guest] * 5) == [1] * 5


def test_matches_of_one_player_that_end_together_all_count_in_order(server):
    (ada,) = server.players(1)
    matches = [ada.open_table(bots=["easy", "easy"]) for _ in range(3)]

    def resign(match, all_ready):
        ada.play(match, moves=3)
        all_ready()
        ada.post(f"matches/{match}/resign/")
        return ada.finished(match)

    together(resign, matches)
    in_order = [each["id"] for each in ada.get("matches/", player=ada.name)["results"]]
    steps = [ada.get(f"matches/{match}/ratings/")["results"][0] for match in in_order]
    assert [step["before"] for step in steps] == [1500, steps[0]["after"], steps[1]["after"]]

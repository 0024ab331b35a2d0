from concurrent.futures import ThreadPoolExecutor

from tests.support.server import Server
from tests.support.services import Postgres, Redis
from tests.support.social import crowd_is_seated_once, members

SUSPEND = """
from accounts.moderation import bans
staff = Player.objects.create_user("steward", is_staff=True)
bans.apply(staff, Player.objects.get(username={name!r}), "suspend", "Spam.")
"""


def test_two_servers_share_one_postgresql_and_redis(tmp_path):
    with Postgres() as postgres, Redis() as redis:
        shared = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        one, two = Server(tmp_path, shared), Server(tmp_path, shared)
        with ThreadPoolExecutor() as pool:
            list(pool.map(Server.start, (one, two)))  # They race to migrate an empty database.
            try:
                (ada,), (bo,) = members(one, 1), two.players(1)
                match = ada.open_table(bo, bots=["easy"])
                views = list(pool.map(lambda person: person.play(match), (ada, bo)))
                with bo.news() as socket:
                    one.manage("shell", "-c", SUSPEND.format(name=bo.name))
                    assert socket.receive_until(lambda m: "code" in m)["code"] == "suspended"
                crowd_is_seated_once(members(one, 6), one.url, two.url)
            finally:
                one.__exit__()
                two.__exit__()
    assert views[0]["seats"] == views[1]["seats"]
    assert one.errors() + two.errors() == []

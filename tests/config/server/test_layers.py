import asyncio
import signal

from redis import Redis as Client

from config.server.local_layer import LocalChannelLayer
from config.server.redis_layer import RedisLayer
from tests.support.server import Server
from tests.support.services import Redis

_PUSH_AND_END = """
import sys, threading
from games.consumers import push
def note(event, details):
    if event == "import" and details[0] == "channels_redis.pubsub":
        print(threading.current_thread().name)
sys.addaudithook(note)
push.send("table", {"type": "nothing"})
"""


async def member(layer, *groups):
    channel = await layer.new_channel()
    for group in groups:
        await layer.group_add(group, channel)
    return channel


async def numbers(layer, channel, count):
    async with asyncio.timeout(60):
        return [(await layer.receive(channel))["n"] for _ in range(count)]


def test_a_reader_who_is_far_behind_keeps_the_newest():
    async def scene():
        layer = LocalChannelLayer(capacity=3)
        reader = await member(layer, "table")
        for n in range(5):
            await layer.group_send("table", {"n": n})
        return await numbers(layer, reader, 3)

    assert asyncio.run(scene()) == [2, 3, 4]


def test_a_reader_who_leaves_leaves_nothing_behind():
    async def scene():
        layer = LocalChannelLayer()
        reader = await member(layer, "table", "lobby", "table")
        for n in range(2):
            await layer.group_send("table", {"n": n})
        await layer.group_discard("lobby", reader)
        assert await numbers(layer, reader, 1) == [0]
        await layer.group_discard("table", reader)
        return layer

    assert vars(asyncio.run(scene())) == vars(LocalChannelLayer())


def test_every_process_hears_a_push_once_for_as_long_as_it_has_a_reader(monkeypatch):
    monkeypatch.setattr("config.server.redis_layer._TIMEOUT", 60)

    async def scene(url):
        here, there = RedisLayer(hosts=[url]), RedisLayer(hosts=[url])
        near, far, leaver = [await member(layer, "table") for layer in (here, there, there)]
        await there.group_discard("table", leaver)
        await here.group_send("table", {"n": 1})
        assert await numbers(there, far, 1) == [1]
        await there.group_send("table", {"n": 2})
        return await numbers(here, near, 2), await numbers(there, far, 1)

    with Redis() as redis:
        assert asyncio.run(scene(redis.url)) == ([1, 2], [2])


def test_a_server_publishes_only_while_another_has_sockets(monkeypatch):
    monkeypatch.setattr("config.server.redis_layer._TIMEOUT", 60)
    monkeypatch.setattr("config.server.redis_layer._ANNOUNCE_SECONDS", 0.01)

    async def scene(url, watcher):
        here, there, worker = (RedisLayer(hosts=[url]) for _ in range(3))
        near = await member(here, "table")

        async def until_published(wanted):
            """Redis keeps order, so the worker's push comes after any of the server's."""
            while True:
                await here.group_send("table", {"n": 1})
                await worker.group_send("table", {"n": 2})
                assert await numbers(here, near, 2) == [1, 2]
                first = watcher.get_message(timeout=60)
                if published := here._name.encode() in first["data"]:
                    watcher.get_message(timeout=60)
                if published == wanted:
                    return

        await until_published(False)
        await member(there, "lobby")
        await until_published(True)
        for task in there._background:
            task.cancel()
        await until_published(False)

    with Redis() as server, Client.from_url(server.url).pubsub() as watcher:
        watcher.subscribe("asgi__group__table")
        watcher.get_message(timeout=60)
        asyncio.run(asyncio.wait_for(scene(server.url, watcher), 60))


def test_only_the_first_socket_waits_for_a_redis_that_hangs(monkeypatch):
    async def scene(redis):
        here, there = RedisLayer(hosts=[redis.url]), RedisLayer(hosts=[redis.url])
        redis.process.send_signal(signal.SIGSTOP)
        try:
            monkeypatch.setattr("config.server.redis_layer._TIMEOUT", 0.05)
            await member(here, "lobby")
            monkeypatch.setattr("config.server.redis_layer._TIMEOUT", 600)
            reader = await asyncio.wait_for(member(here, "table"), 4)
        finally:
            redis.process.send_signal(signal.SIGCONT)
        heard = asyncio.create_task(numbers(here, reader, 1))
        while not heard.done():
            await there.group_send("table", {"n": 1})
            await asyncio.sleep(0.02)
        return heard.result()

    with Redis() as redis:
        assert asyncio.run(scene(redis)) == [1]


def test_a_command_loads_the_layer_itself_and_not_in_a_thread_that_its_end_would_cut(tmp_path):
    with Redis() as redis:
        site = Server(tmp_path, {"REDIS_URL": redis.url})
        assert site.manage("shell", "-v0", "-c", _PUSH_AND_END).stdout == "MainThread\n"

"""Finished matches in a hurry, and an export read as a client reads it."""

import json

from asgiref.sync import async_to_sync, sync_to_async

from tests.support.cast import play_out


def quick(host, *guests, game="link-city", score=True, **more):
    return play_out(host.open_table(*guests, game=game, **more), score=score)


def body(response, meanwhile=None):
    """`meanwhile` is called once the first chunk has come."""
    assert response.status_code == 200, response.content
    return async_to_sync(_read)(response, meanwhile)


async def _read(response, meanwhile):
    chunks = []
    async for chunk in response:
        if meanwhile and not chunks:
            await sync_to_async(meanwhile)()
        chunks.append(chunk)
    return b"".join(chunks)


def parsed(ndjson):
    return [json.loads(line) for line in ndjson.splitlines()]


def exported(reader, **query):
    response = reader.get("matches/export/", **query)
    lines = parsed(body(response))
    last = lines[-1]["cursor"] if lines else query.get("cursor", "h0")
    assert response["Plaza-Last-Cursor"] == last
    return lines


def ids(matches):
    return [match["id"] for match in matches]

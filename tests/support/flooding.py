"""Clients that send too much, or never read."""

import socket

from websockets.frames import Frame, Opcode

PING = b'{"type": "ping"}'
MOVE = b'{"type": "move", "turn": 5, "move": {}}'


def frame(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


def bare_socket(client, path="/ws/lobby/"):
    """A socket that reads only when told to, opened as far as its first message."""
    host, port = client.url.removeprefix("http://").split(":")
    line = socket.create_connection((host, int(port)), timeout=60)
    headers = client.headers | {
        "Host": host,
        "Upgrade": "websocket",
        "Connection": "Upgrade",
        "Sec-WebSocket-Key": "A" * 22 + "==",
        "Sec-WebSocket-Version": 13,
    }
    lines = [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    line.sendall("\r\n".join([*lines, "", ""]).encode())
    heard = b""
    while b'{"type":' not in heard:
        heard += (more := line.recv(65536))
        assert more, heard
    assert b'"error"' not in heard
    return line


def pour(line, data, times):
    for _ in range(times):
        line.sendall(data)


FLOODS = {
    "moves": frame(Opcode.TEXT, MOVE) * 2000,
    "pings": frame(Opcode.TEXT, PING) * 2000,
    "junk": frame(Opcode.BINARY, b"\xff") * 2000,
    "protocol pings": frame(Opcode.PING) * 2000,
    "protocol pongs": frame(Opcode.PONG) * 2000,
    "fragments": frame(Opcode.TEXT, fin=False) + frame(Opcode.CONT, fin=False) * 2000,
}

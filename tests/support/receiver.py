"""A server of the test's own on loopback, for webhooks and pushes to call."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Receiver(ThreadingHTTPServer):
    """`reply` yields the raw bytes of its answer."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port, self.heard, self.closing = self.server_port, [], threading.Event()
        self.paths, self.noting = [], threading.Lock()
        self.answer(200)

    def server_bind(self):
        """The stock one asks the resolver for its own name."""
        self.socket.bind(self.server_address)
        self.server_port = self.socket.getsockname()[1]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def answer(self, status, text="", header="X-Nothing: more"):
        self.reply = lambda: [f"HTTP/1.0 {status} So\r\n{header}\r\n\r\n{text}".encode()]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        with self.server.noting:
            self.server.paths.append(self.path)
            self.server.heard.append((body, dict(self.headers)))
        with suppress(OSError):
            for piece in self.server.reply():
                self.wfile.write(piece)

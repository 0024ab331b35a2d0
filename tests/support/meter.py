"""A relay in front of a test server, which counts every byte that the server sends back."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


@contextmanager
def metered(server):
    """The relay's address, and a list that gets the size of each piece sent."""
    sizes = []

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", server.port)) as behind:
                threading.Thread(target=_pipe, args=[self.request, behind, []], daemon=True).start()
                _pipe(behind, self.request, sizes)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}", sizes
        finally:
            relay.shutdown()


def _pipe(source, sink, sizes):
    with suppress(OSError):
        while piece := source.recv(65536):
            sizes.append(len(piece))
            sink.sendall(piece)
        sink.shutdown(socket.SHUT_WR)

"""A relay in front of a test server, which counts every byte that the server sends back."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


@contextmanager
def metered(server, asked=lambda piece: None):
    """The relay's address, and a list that gets the size of each piece sent.

    `asked` is called with each piece that a client sends.
    """
    sizes = []

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", server.port)) as behind:
                inward = [self.request, behind, asked]
                threading.Thread(target=_pipe, args=inward, daemon=True).start()
                _pipe(behind, self.request, lambda piece: sizes.append(len(piece)))

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}", sizes
        finally:
            relay.shutdown()


def _pipe(source, sink, note):
    with suppress(OSError):
        while piece := source.recv(65536):
            note(piece)
            sink.sendall(piece)
        sink.shutdown(socket.SHUT_WR)

import pytest

from tests.browser.partner import send
from tests.browser.visitor import expect


class Line:
    """Stands between a page and its socket, to cut it or to lose what the server says."""

    def __init__(self, page):
        self.up, self.deaf = True, False
        page.route_web_socket("**/ws/matches/**", self._connect)
        page.reload()

    def _connect(self, socket):
        self.socket = socket
        if self.up:
            socket.connect_to_server().on_message(lambda text: self.deaf or socket.send(text))
        else:
            socket.close()

    def cut(self):
        self.up = False
        self.socket.close()


@pytest.fixture
def line(ana, match):
    line = Line(ana.page)
    expect(ana.hand).to_have_count(7)
    return line


def test_a_lost_connection_shows_and_catches_up(ana, partners, match, line):
    host, guest = partners
    lost = ana.page.get_by_text("Connection lost")
    line.cut()
    expect(lost).to_be_visible()

    send(host, match)
    line.up = True

    expect(lost).to_be_hidden()
    expect(ana.status).to_contain_text(f"Waiting for {guest.name}.")


def test_a_move_goes_by_http_while_the_socket_is_down(ana, line):
    line.cut()
    ana.pick()
    expect(ana.hand).to_have_count(2)


def test_a_move_whose_answer_was_lost_is_sent_again_and_counts_once(ana, match, line):
    line.deaf = True
    ana.pick()
    line.cut()
    expect(ana.hand).to_have_count(2)
    assert ana.page.request.get(f"/api/v1/matches/{match}/view/").json()["turn"] == 1

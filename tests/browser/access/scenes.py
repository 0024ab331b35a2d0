"""The states of a match page. Each generator leaves the page in one, and yields its name.

They read no word on the page, so they serve in any language.
"""

from tests.browser.partner import send
from tests.browser.visitor import hold_reveals

SEED = "07" * 32


class Stage:
    """Ada at a table of three with two programs. All three move through the API."""

    def __init__(self, tour, page, game):
        self.tour, self.page, self.game = tour, page, game
        hold_reveals(page)
        self.players = [tour.ada, *tour.partners]
        clock = {"bank": 3600, "increment": 60}
        self.match = tour.ada.open_table(game=game, seats=3, seed=SEED, clock=clock)

    def open(self, path, showing):
        self.page.goto(path)
        self.wait(showing)

    def wait(self, showing):
        self.page.locator(showing).filter(visible=True).first.wait_for()

    def tap(self, control, showing=None):
        self.page.locator(control).filter(visible=True).first.press("Enter")
        if showing:
            self.wait(showing)

    def play_until(self, showing, **fields):
        """Everyone makes their first legal move, until Ada has one with these fields."""
        while True:
            view = self.tour.ada.view(self.match)
            if any(fields.items() <= move.items() for move in view["legal"]):
                break
            send(self.players[max(view["awaiting"])], self.match)
        self.wait(showing)

    def dialog(self, opener):
        self.tap(opener, "dialog[open]")
        yield f"the dialog of {opener}"
        self.page.keyboard.press("Escape")


def of(tour, page, game):
    stage, first = Stage(tour, page, game), game == "two-cities"
    stage.open(f"/matches/{stage.match}/", "#chairs li")
    if first:
        yield "the waiting room"
    for partner in tour.partners:
        partner.post(f"matches/{stage.match}/join/")
    tour.partners[0].post(f"matches/{stage.match}/chat/", text="42")
    yield from _PLAY[game](stage)
    yield from stage.dialog("[data-opens=aid]")
    if first:
        yield from stage.dialog("#resign")

    finished = tour.real["match_id"][list(_PLAY).index(game)]
    stage.open(f"/matches/{finished}/", "#ending")
    stage.tap("#proof summary")
    yield "the ending"
    stage.open(f"/matches/{finished}/replay/?move=20&eyes=all", "#board[aria-busy=false]")
    yield "the replay"
    page.context.clear_cookies()
    stage.open(f"/matches/{stage.match}/", "#seats li")
    yield "a spectator"


def _two_cities(stage):
    stage.tap(".in-hand", ".in-hand[aria-pressed=true]")
    yield "picking"
    stage.play_until(".rack.place", type="place")
    for partner in stage.players[1:]:
        send(partner, stage.match, "optional", type="suggest", owner=0)
    stage.tap(".mine .in-hand", ".suggestions")
    stage.tap(".spot", ".spot[aria-pressed=true]")
    yield "a chosen spot, with suggestions"
    send(stage.tour.ada, stage.match)
    yield from stage.dialog(".explain")


def _cities(stage):
    stage.play_until(".cards .slot.open", type="take")
    stage.tap(".cards .slot.open", ".slot[aria-pressed=true]")
    yield "a chosen slot"
    send(stage.tour.ada, stage.match, row="tiles")
    stage.tap(".spot", ".spot[aria-pressed=true]")
    yield "a tile on its spot"
    stage.play_until(".held", type="place")
    yield "pieces in hand"
    yield from stage.dialog(".neighbour:not(.own)")


def _link_city(stage):
    stage.play_until(".flip", type="plan")
    stage.tap(".tray [data-drags]", ".socket.inviting")
    yield "the mayor's plan"
    backwards = max(move["pairing"] for move in stage.tour.ada.view(stage.match)["legal"])
    send(stage.tour.ada, stage.match, pairing=backwards)
    stage.play_until(".picks.wrong", type="miss")
    yield "the reveal"
    stage.tap(".controls .primary", ".spot")
    stage.tap(".spot", ".spot[aria-pressed=true]")
    yield "a miss on its spot"
    stage.play_until(".socket", type="vote")
    voter = next(each for each in stage.players[1:] if each.view(stage.match)["legal"])
    send(voter, stage.match)
    for control in (".tray [data-drags]", ".socket.vacant") * 2:
        stage.tap(control)
    stage.wait(".controls .primary")
    yield "the debate"
    stage.play_until(".picks.wrong, .picks.right", type="cone")
    stage.tap(".controls .primary", ".spot")
    stage.tap(".spot", ".marker")
    yield "the cones"


_PLAY = {"two-cities": _two_cities, "cities": _cities, "link-city": _link_city}

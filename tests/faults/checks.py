"""What must hold after the faults. Each check gives its complaints."""

from concurrent.futures import ThreadPoolExecutor


def moves(run):
    """Every answered move is stored once, and nothing is stored that its seat did not send."""
    for sitter in run.sitters:
        rows = run.cluster.sql(
            "SELECT turn, move FROM games_move WHERE match_id = %s AND seat = %s AND turn >= 0",
            sitter.match,
            sitter.view["seat"],
        )
        stored = [{"turn": turn, "move": move} for turn, move in rows]
        for move in sitter.answered:
            if stored.count(move) != 1:
                yield f"{sitter}: {move} was answered, and is stored {stored.count(move)} times"
        yield from (f"{sitter} never sent {move}" for move in stored if move not in sitter.sent)


def endings(run):
    """Read from the database, since asking for a season would help it to end."""
    left = run.cluster.sql("SELECT id, status FROM games_match WHERE status <> 'finished'")
    yield from (f"{match} is still {status}" for match, status in left)
    if run.cluster.sql("SELECT 1 FROM leaderboards_stage WHERE finished_at IS NULL"):
        yield "a season has not ended"
    yield from (f"{each} never saw the end" for each in run.sitters if not each.done)


def clocks(run):
    late = run.cluster.sql("SELECT match_id FROM games_seat WHERE forfeit = 'timeout'")
    if (found := {match for (match,) in late}) != run.deserted:
        yield f"time ran out in {found}, and should have in {run.deserted}"
    for charged, up in run.outages:
        if charged > up:
            yield f"a clock lost {charged:.1f} s while the site was up for at most {up:.1f} s"


def commands(run):
    def complaint(command):
        done = run.cluster.servers[0].manage(*command.split(), check=False)
        return done.returncode and f"{command}: {done.stdout}{done.stderr}"

    with ThreadPoolExecutor() as pool:
        yield from filter(None, pool.map(complaint, ["verify_matches", "rebuild_ratings --check"]))
    (unrated,) = run.cluster.sql(
        "SELECT count(*) FROM games_seat seat JOIN games_match match ON match.id = match_id"
        " WHERE match.rated AND status = 'finished' AND player_id IS NOT NULL"
        " AND 1 <> (SELECT count(*)"
        " FROM leaderboards_ratingchange c WHERE c.match_id = match.id AND c.seat = number)"
    )[0]
    if unrated:
        yield f"{unrated} seats were not rated exactly once"


def mirror(run):
    ended = "SELECT id FROM games_match WHERE status = 'finished' ORDER BY history_position"
    served = [run.ask(f"matches/{match}/") for (match,) in run.cluster.sql(ended)]
    if list(map(_public, run.mirror.caught_up())) != list(map(_public, served)):
        yield "the mirror differs from the server"


def errors(run):
    """No client met a 500 or a refusal out of place, and no socket's code raised."""
    for client in (*run.sitters, run.mirror):
        yield from client.complaints
    for server in run.cluster.servers:
        yield from (line for line in server.errors() if "Exception inside application" in line)


def _public(match):
    return {name: value for name, value in match.items() if name not in ("cursor", "invitation")}


EVERY = (endings, moves, clocks, commands, mirror, errors)

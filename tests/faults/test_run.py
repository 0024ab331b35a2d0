from tests.faults import checks
from tests.faults.cluster import Cluster
from tests.faults.run import Run


def test_nothing_is_lost_when_each_part_is_killed_during_play(tmp_path):
    with Cluster(tmp_path) as cluster:
        cluster.start()
        run = Run(cluster, seed=1)
        assert run.play(rounds=1) == {}

        cluster.sql("DELETE FROM games_move WHERE match_id = %s AND turn = 3", run.witness)
        cluster.sql("UPDATE games_seat SET forfeit = 'timeout' WHERE match_id = %s", run.witness)
        cluster.sql("UPDATE games_match SET status = 'scoring' WHERE id = %s", run.witness)
        for check in (checks.moves, checks.clocks, checks.endings, checks.mirror):
            assert any(check(run)), f"{check.__name__} missed the damage"

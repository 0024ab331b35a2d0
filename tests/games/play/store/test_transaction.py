from concurrent.futures import ThreadPoolExecutor

from games.play.store import transaction


def test_pages_are_held_back_during_a_transaction_of_a_long_run(db):
    def is_free():
        if free := transaction._writer.acquire(blocking=False):
            transaction._writer.release()
        return free

    with ThreadPoolExecutor(1) as page:
        with transaction.giving_way():
            assert not page.submit(is_free).result()
        assert page.submit(is_free).result()

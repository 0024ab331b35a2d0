import time


def until(condition, seconds=60):
    """The first true value of the condition. The limit only ends a test that has gone wrong.

    It asks less often as it waits, since each question takes time from the server that it awaits.
    """
    began = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - began
        assert waited < seconds, f"still false after {seconds} s: {condition}"
        time.sleep(min(max(0.02, waited / 20), 0.25))
    return value

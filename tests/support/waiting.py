import time


def until(condition, seconds=60):
    """The first true value of the condition. The limit only ends a test that has gone wrong."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s: {condition}"
        time.sleep(0.02)
    return value

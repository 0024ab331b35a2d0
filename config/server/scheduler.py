from celery.beat import Scheduler


class Unhurried(Scheduler):
    """Celery's own wakes 10 ms early and spins until it is time, which costs 1% of a core."""

    def adjust(self, n: float | None, drift: float = 0) -> float | None:  # type: ignore[override]
        return n

from django.db import models
from django.utils import timezone

from accounts.models import Player


class Uptime(models.Model):
    """One row. Clocks run on site time: real time, less all that the site has been down.

    So an outage of any length stops every clock, without a write to any match.
    """

    LONGEST_GAP = 2.5

    seen = models.FloatField(help_text="When a server was last up, in seconds since 1970.")
    lost = models.FloatField(default=0, help_text="The seconds of all outages before that.")

    def __str__(self) -> str:
        return f"{self.lost:.0f} s lost"

    @classmethod
    def site_time(cls, certain: bool = False) -> float:
        uptime = cls.objects.first()
        return timezone.now().timestamp() if uptime is None else uptime.now(certain)

    def now(self, certain: bool = False) -> float:
        """With `certain`, it leaves out the moments since a server was last known to be up."""
        now = timezone.now().timestamp()
        up = not certain and now - self.seen <= self.LONGEST_GAP
        return (now if up else self.seen) - self.lost


class Holiday(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="holidays")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.player} until {self.ends_at:%Y-%m-%d}"

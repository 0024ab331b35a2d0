from django.db import models

from leaderboards.competitions.models import Competition


class CalendarRevision(models.Model):
    """What an event of a calendar last said, so that a change gets a higher `SEQUENCE`."""

    competition = models.ForeignKey(Competition, models.CASCADE, "+", db_index=False)
    uid = models.CharField(max_length=64)
    digest = models.CharField(max_length=64)
    sequence = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["competition", "uid"], name="one_revision_an_event")
        ]

    def __str__(self) -> str:
        return self.uid

from django.db import models

from leaderboards.competitions.models import Competition


class Draw(models.Model):
    """The field as it stood for the first round. Ratings move on, and seeds must not."""

    competition = models.OneToOneField(Competition, models.CASCADE, related_name="draw")
    entries = models.JSONField(help_text="Entries' ids, the top seed first.")

    def __str__(self) -> str:
        return str(self.competition)

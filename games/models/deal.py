from django.db import models
from django.db.models import Q

from games.rules import deal


def new_seed() -> str:
    return deal.new_seed().hex()


class Deal(models.Model):
    """A seed that several matches share. They are sealed until it closes."""

    game = models.CharField(max_length=30)
    seed = models.CharField(max_length=64, default=new_seed)
    day = models.DateField(null=True, help_text="For a daily deal, which anyone may try once.")
    closes_at = models.DateTimeField(null=True)
    sealed = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "day"], name="one_deal_a_day")]
        indexes = [models.Index(fields=["closes_at"], name="closing", condition=Q(sealed=True))]

    def __str__(self) -> str:
        return f"{self.game} {self.day or self.pk}"

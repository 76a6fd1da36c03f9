from django.db import models

from campaign_site.journal.models import Step, Turn
from campaign_site.states.models import Seat

LONGEST_DISPATCH = 400


class Recollection(models.Model):
    """The annals as a closing left them. A step's past never changes, so no undo spoils one."""

    step = models.OneToOneField(Step, models.CASCADE, primary_key=True, related_name="+")
    annals = models.BinaryField()

    def __str__(self) -> str:
        return f"Annals after step {self.pk}"


class Communique(models.Model):
    """A player's dispatch, for the issue that this opening of a turn will end in."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    text = models.CharField(max_length=LONGEST_DISPATCH)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["turn", "seat"], name="one_dispatch_an_issue")
        ]

    def __str__(self) -> str:
        return f"Dispatch {self.pk}"

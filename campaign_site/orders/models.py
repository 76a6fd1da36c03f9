from django.db import models

from campaign_site.journal.models import Turn
from campaign_site.states.models import Seat


class Sheet(models.Model):
    """What a seat has said for one turn. Every seat gets one when the turn opens."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="sheets")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="sheets")
    ready = models.BooleanField(default=False)
    # As a record writes them.
    replies = models.TextField(default="[]")
    # The marches planned over several turns, each with its leg for this one.
    marches = models.TextField(default="[]")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "seat"], name="one_sheet_a_turn")]

    def __str__(self) -> str:
        return f"Sheet {self.pk}"


class Order(models.Model):
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="orders")
    slot = models.PositiveSmallIntegerField()
    # As a record writes it; "null" once the slot is cleared.
    body = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sheet", "slot"], name="one_order_a_slot")]

    def __str__(self) -> str:
        return f"Order in slot {self.slot}"

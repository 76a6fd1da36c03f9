from functools import cached_property

import msgspec
from django.db import models

from campaign_site.campaigns.models import Campaign
from rules.politics.appeals import Appeal


class Side(models.TextChoices):
    ATTACKER = "attacker"
    DEFENDER = "defender"


class Fixture(models.Model):
    """What people have said of one engagement: its date, its result and any dispute."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fixtures")
    # The engagement's id, and the turn that opened it.
    battle = models.CharField(max_length=40)
    opened = models.PositiveIntegerField()

    date = models.DateTimeField(null=True)
    venue = models.CharField(max_length=120, blank=True)
    # Set while the date is one side's proposal, which holds nothing.
    proposed_by = models.CharField(max_length=8, choices=Side, blank=True)

    # A `Report`. With no `reported_by` it is only where the next one's form starts.
    report = models.JSONField(null=True)
    reported_by = models.CharField(max_length=8, choices=Side, blank=True)
    # Goes up with each report and each undo, so that a stale page confirms nothing.
    version = models.PositiveIntegerField(default=0)
    # Why the present report is disputed.
    objection = models.TextField(blank=True)
    # The turn of the first dispute. A later report does not clear it.
    disputed_on = models.PositiveIntegerField(null=True)
    counted_on = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "battle"], name="one_fixture_a_battle")
        ]

    def __str__(self) -> str:
        return f"Fixture {self.battle}"


class Petition(models.Model):
    """An appeal that the journal holds, with its votes and, once decided, its verdict."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="petitions")
    # The turns on which the battle was fought and the appeal lodged.
    fought = models.PositiveIntegerField()
    lodged = models.PositiveIntegerField()
    terms = models.JSONField()
    # Each state that has voted: true for, false against.
    votes = models.JSONField(default=dict)
    verdict = models.CharField(max_length=20, blank=True)
    granted = models.PositiveIntegerField(default=0)
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Appeal {self.pk}"

    @cached_property
    def appeal(self) -> Appeal:
        return msgspec.convert(self.terms, Appeal)

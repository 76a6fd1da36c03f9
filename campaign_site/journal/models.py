import secrets
from collections.abc import Iterable

from django.db import models
from django.utils import timezone

from campaign_site.campaigns.models import Campaign
from campaign_site.journal.fields import PackedField
from campaign_site.journal.stirs import stirred
from rules.codec import decode_dispatches
from rules.world.ids import StateId
from rules.world.play import Dispatch


class Step(models.Model):
    """One entry of a campaign's journal. Nothing but `live` ever changes."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="+")
    # Whether the line of parents from the campaign's head passes through it.
    live = models.BooleanField(default=True)
    kind = models.CharField(max_length=40)
    # The turn that was open when it was taken; 0 for the opening.
    turn = models.PositiveIntegerField()
    taken = models.DateTimeField(default=timezone.now)
    input = PackedField()
    snapshot = PackedField()
    events = PackedField()
    # Of its events, each between spaces, so that a rare kind is found without reading them all.
    tags = models.TextField()
    # Each state's three totals afterwards, so that a chart need open no snapshot.
    points = models.JSONField()
    format_version = models.PositiveSmallIntegerField()
    rules_version = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_step_a_number")
        ]

    def __str__(self) -> str:
        return f"Step {self.number} ({self.kind})"

    @property
    def topic(self) -> str:
        """Of the mail that an undo of it would cancel."""
        return f"step/{self.pk}"

    @property
    def dispatches(self) -> list[Dispatch]:
        return decode_dispatches(self.events)


def new_pulse() -> str:
    return secrets.token_hex(12)


class Turn(models.Model):
    """One opening of a turn. Numbers repeat after an undo, so orders key on this row."""

    class Setting(models.TextChoices):
        """How its clock was last set, where that has consequences."""

        PLAIN = "plain"
        # By the players' vote, which a seated founder may not overrule.
        VOTED = "voted"
        # Paused because everyone was absent, until someone returns.
        DESERTED = "deserted"
        # Closed by hand, whoever is absent.
        CLOSED = "closed"
        # Closed by hand too soon to hold anyone's silence against them.
        CUT_SHORT = "cut_short"

    MOST_FAILURES = 5

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="turns")
    number = models.PositiveIntegerField()
    # The latest step, whose snapshot is the world as it stands.
    head = models.ForeignKey(Step, models.CASCADE, related_name="+")
    opened = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True, blank=True)
    # While it is set the clock stands still, and `deadline` moves by the time that passes.
    paused = models.DateTimeField(null=True, blank=True)
    setting = models.CharField(max_length=10, choices=Setting, default=Setting.PLAIN)
    # Calendars follow these. The count runs on from turn to turn, so an undo cannot lower it.
    revision = models.PositiveIntegerField(default=0)
    revised = models.DateTimeField(default=timezone.now)
    # When the sweep is to close it: the deadline, or sooner.
    due = models.DateTimeField(null=True, blank=True, db_index=True)
    # When a task to close it was last queued.
    queued = models.DateTimeField(null=True, blank=True)
    # Closings that have failed, and when the next may be tried.
    failures = models.PositiveSmallIntegerField(default=0)
    retry = models.DateTimeField(null=True, blank=True)
    closed = models.DateTimeField(null=True, blank=True)
    # What its closing added to the players' tenures, so that an undo can take it back.
    roll = models.JSONField(default=dict)
    # Changes with anything, secret or not, so no page of a running campaign may show it.
    pulse = models.CharField(max_length=24, default=new_pulse)
    # What open pages go by: see `journal.stirs`. It runs on from turn to turn.
    stirs = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(closed=None), name="one_open_turn"
            )
        ]

    def __str__(self) -> str:
        return f"Turn {self.number}"

    @property
    def is_due(self) -> bool:
        return self.due is not None and self.due <= timezone.now()

    @property
    def is_set_aside(self) -> bool:
        """Paused, because every attempt to close it failed."""
        return self.failures >= self.MOST_FAILURES

    def change(self, among: Iterable[StateId] | None = None, **fields: object) -> None:
        """Saves these fields, and has open pages look again: all, or these states' alone."""
        is_step = "head" in fields or "closed" in fields
        fields |= {"pulse": new_pulse(), "stirs": stirred(self.stirs, among, is_step=is_step)}
        if "deadline" in fields or "paused" in fields:
            fields |= {"revision": self.revision + 1, "revised": timezone.now()}
        for name, value in fields.items():
            setattr(self, name, value)
        self.save(update_fields=fields)

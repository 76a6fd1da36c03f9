from functools import cached_property
from hashlib import sha256
from typing import cast

import msgspec
from django.conf import settings
from django.core.cache import caches
from django.db import models
from django.urls import reverse

from campaign_site.cantons.models import Picture
from campaign_site.editor.outline import outline_of
from rules.briefings.review import Finding, review
from rules.world.briefing import Briefing


class Draft(models.Model):
    """A player's own briefing. It may be unfinished, but names nothing that it does not hold."""

    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="drafts")
    content = models.TextField(help_text="The briefing, as JSON.")
    grid = models.JSONField(null=True, help_text="How its grid was laid, if it has one.")
    stamp = models.CharField(max_length=32, help_text="Different after every change.")
    changed = models.DateTimeField(auto_now=True)
    # Taken from the content, so that lists need not decode it.
    name = models.CharField(max_length=80)
    summary = models.CharField(max_length=80)
    is_sound = models.BooleanField()
    picture = models.ForeignKey(Picture, models.PROTECT, null=True, related_name="drafts")

    class Meta:
        ordering = ["-changed"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("editor:overview", args=[self.pk])

    @cached_property
    def briefing(self) -> Briefing:
        return msgspec.json.decode(self.content, type=Briefing)

    @property
    def outline(self) -> Briefing:
        """The briefing, for whatever does not look into its cantons' shapes."""
        return self.briefing if "briefing" in vars(self) else self._outline

    @cached_property
    def _outline(self) -> Briefing:
        return outline_of(self.content)

    def findings(self) -> list[Finding]:
        """Every page of the editor shows them, and a large map takes a while to review."""
        key = sha256(self.content.encode()).hexdigest()
        return cast(list[Finding], caches["reviews"].get_or_set(key, lambda: review(self.briefing)))


class Holding(models.Model):
    """A picture that counts against a player's limit for as long as it is stored."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    picture = models.ForeignKey(Picture, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "picture"], name="held_once")]

    def __str__(self) -> str:
        return f"Picture {self.picture_id[:8]}, held by player {self.player_id}"


class Upload(models.Model):
    """An import that waits on its preview. A player has one of each kind at most."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="uploads")
    kind = models.CharField(max_length=10)
    # Kept so that it can be read again in another way.
    source = models.BinaryField()
    decoded = models.BinaryField(help_text="What the reader made of it, as JSON.")

    def __str__(self) -> str:
        return f"Upload {self.pk}"

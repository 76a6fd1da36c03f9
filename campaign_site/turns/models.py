from datetime import datetime, timedelta

from django.conf import settings
from django.db import models


def patience() -> timedelta:
    """How long anything may be silent before it is taken for lost."""
    return timedelta(seconds=settings.PATIENCE_SECONDS)


class Watch(models.Model):
    """The site's one row of signs of life."""

    ONLY = 1

    # When a web process last reached the database, and so could have saved an order.
    served = models.DateTimeField(null=True)
    swept = models.DateTimeField(null=True)
    # An outage whose deadlines have yet to be moved.
    lost = models.DateTimeField(null=True)
    regained = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return "The watch"

    def is_silent(self, now: datetime) -> bool:
        return self.served is not None and now - self.served > patience()

    def down_since(self, now: datetime) -> datetime | None:
        """The start of an outage that is going on, or has not been made good."""
        return self.lost or (self.served if self.is_silent(now) else None)

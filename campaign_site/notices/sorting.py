"""What becomes of one reader's due notices: dropped, held back, or sent in which mails."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from campaign_site.notices.groups import ACCOUNT, GROUPS, Way
from campaign_site.notices.letters import SERIES
from campaign_site.notices.models import Notice, OptOut, Preferences
from campaign_site.notices.unsubscribing import Subscription
from campaign_site.players.models import Player

# So many letters, this late, go as one mail.
LATE = timedelta(minutes=30)
FLOOD = 3
# Beyond this a mail grows too large for some servers, and a second follows it.
MOST_LETTERS = 40

# Notices that make one letter, oldest first.
Series = list[Notice]


class Parcel(NamedTuple):
    """One mail."""

    contents: list[Series]
    is_digest: bool = False


class Reader:
    def __init__(self, notice: Notice) -> None:
        self.address = notice.recipient
        self.theirs = Notice.objects.filter(player=notice.player, address=notice.address)
        player = notice.player or Player.objects.filter(email=self.address.lower()).first()
        self.preferences = Preferences.of(player) if player else None
        digest = OptOut.digest_of(self.address)
        self.opted_out = not notice.player and OptOut.objects.filter(digest=digest).exists()

    def way(self, notice: Notice) -> Way:
        if notice.group == ACCOUNT:
            return Way.NOW
        if self.opted_out or (self.preferences and not self.preferences.player.is_active):
            return Way.OFF
        return self.preferences.way(notice.group) if self.preferences else Way.NOW

    def subscription(self, parcel: Parcel) -> Subscription | None:
        """What the mail's link stops: its own groups, or all that the digest can hold."""
        groups = {series[0].group for series in parcel.contents}
        if ACCOUNT in groups:
            return None
        if not (chosen := self.preferences):
            return Subscription(OptOut.digest_of(self.address), sorted(groups))
        if parcel.is_digest:
            groups = {group for group in GROUPS if chosen.way(group) == Way.DIGEST}
        return Subscription(chosen.player.pk, sorted(groups))

    def sort(self) -> list[Parcel]:
        now = timezone.now()
        unsent = self.theirs.filter(due__isnull=False).select_related("player").order_by("pk")
        notices = list(unsent)
        going = [n for n in notices if n.due and n.due <= now and self._may_go(n, n.due, now)]
        return list(self._parcels(_in_series(going, notices), now))

    def _may_go(self, notice: Notice, due: datetime, now: datetime) -> bool:
        """If it may not, it is dropped or held back."""
        untouched = Notice.objects.filter(pk=notice.pk, due=due)
        expired = notice.expires and notice.expires <= now
        if expired or not self.address or self.way(notice) == Way.OFF:
            untouched.update(due=None, about={})
            return False
        if (until := self._held_until(notice, due, now)) > now:
            untouched.update(due=until, held=True)
            return False
        return True

    def _held_until(self, notice: Notice, due: datetime, now: datetime) -> datetime:
        if not self.preferences or _is_pressing(notice):
            return now
        if self.way(notice) == Way.DIGEST:
            return now if notice.held or notice.attempts else self.preferences.digest_after(due)
        quiet = self.preferences.quiet_at(now)
        return quiet[1] if quiet else now

    def _parcels(self, letters: list[Series], now: datetime) -> Iterator[Parcel]:
        digest: list[Series] = []
        others: list[Series] = []
        for series in letters:
            if _is_pressing(series[-1]):
                yield Parcel([series])
            else:
                (digest if self.way(series[-1]) == Way.DIGEST else others).append(series)
        flood = sum(now - series[0].queued > LATE for series in others) >= FLOOD
        yield from map(Parcel, _lots(others, MOST_LETTERS if flood else 1))
        yield from (Parcel(lot, is_digest=True) for lot in _lots(digest, MOST_LETTERS))


def _is_pressing(notice: Notice) -> bool:
    return notice.group == ACCOUNT or notice.expires is not None


def _lots(letters: list[Series], size: int) -> list[list[Series]]:
    return [letters[start : start + size] for start in range(0, len(letters), size)]


def _in_series(going: list[Notice], unsent: list[Notice]) -> list[Series]:
    """A notice takes with it the older ones of its series, whenever they are due."""

    def key(notice: Notice) -> object:
        if notice.kind in SERIES:
            return notice.kind, notice.about.get(SERIES[notice.kind])
        return notice.pk

    latest = {key(notice): notice.pk for notice in going}
    series: defaultdict[object, Series] = defaultdict(list)
    for notice in unsent:
        if notice.pk <= latest.get(key(notice), 0):
            series[key(notice)].append(notice)
    return sorted(series.values(), key=lambda notices: notices[-1].pk)

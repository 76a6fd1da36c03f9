"""When turns close: after a length of time, or at fixed times on chosen weekdays.

Every moment in and out is UTC, since Python adds to and compares local ones by the wall clock.
"""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count, pairwise
from zoneinfo import ZoneInfo

from msgspec import Struct

SHORTEST_LENGTH = timedelta(minutes=5)
LONGEST_LENGTH = timedelta(days=31)
DAY = timedelta(days=1)
WEEK = timedelta(weeks=1)
# A closing this soon after its deadline was on time, and does not shift those that follow.
PUNCTUAL = timedelta(minutes=5)


class Holiday(Struct, frozen=True, order=True):
    first: date
    last: date

    def __str__(self) -> str:
        return " to ".join(f"{day.day} {day:%b %Y}" for day in sorted({self.first, self.last}))


class Schedule(Struct, frozen=True, omit_defaults=True):
    """It has a length, or weekdays and times, or else no deadlines."""

    length: timedelta | None = None
    # Monday is 0.
    weekdays: tuple[int, ...] = ()
    times: tuple[time, ...] = ()
    zone: str = "UTC"
    holidays: tuple[Holiday, ...] = ()
    shortest: timedelta | None = None

    def __bool__(self) -> bool:
        return bool(self.length or self.times)

    @property
    def usual_turn(self) -> timedelta:
        """The length, or the least time between two fixed times."""
        if self.length:
            return self.length
        week = sorted(
            timedelta(days=day, hours=at.hour, minutes=at.minute)
            for day in self.weekdays
            for at in self.times
        )
        return min(later - earlier for earlier, later in pairwise([*week, week[0] + WEEK]))

    @property
    def shortest_turn(self) -> timedelta:
        return self.shortest or self.usual_turn / 4

    def deadline(self, opened: datetime, previous: datetime | None = None) -> datetime | None:
        """For a turn that opens now, after one that was due at `previous`.

        A turn that closes early passes its spare time on, up to one turn's worth.
        """
        if not self:
            return None
        if previous and previous <= opened <= previous + min(PUNCTUAL, self.usual_turn / 10):
            opened = previous
        spare = max(previous or opened, opened) - opened
        if self.length:
            return self._after(opened, self.length + spare % self.length)
        earliest = self._after(opened, self.shortest_turn)
        forgone = min(opened + spare, self._first_time(earliest))
        return next(at for at in self._times_from(earliest) if at > forgone)

    def coming(self, deadline: datetime) -> Iterator[datetime]:
        """The deadlines that follow one, if each turn runs its time."""
        following: datetime | None = deadline
        while following and (following := self.deadline(following)):
            yield following

    def full_turn(self, now: datetime, deadline: datetime) -> datetime:
        """The deadline, or a later one that leaves a newcomer a whole turn."""
        return self._leaving(max(self.usual_turn, self.shortest_turn), now, deadline)

    def resumed(self, paused: datetime, now: datetime, deadline: datetime) -> datetime:
        """A length gets back the time it had left. No turn gets less than the shortest."""
        if self.length:
            deadline = self._after(now, self._between(paused, deadline))
        return self._leaving(self.shortest_turn, now, deadline)

    def adopted(self, opened: datetime, deadline: datetime) -> datetime:
        """For a turn that opened under another schedule. It never closes sooner for that."""
        if not self.length:
            return self._first_time(deadline)
        deadline = max(deadline, self._after(opened, self.length))
        while self._is_holiday(deadline.astimezone(ZoneInfo(self.zone)).date()):
            deadline += DAY
        return deadline

    def _leaving(self, span: timedelta, now: datetime, deadline: datetime) -> datetime:
        earliest = self._after(now, span)
        if deadline >= earliest:
            return deadline
        return earliest if self.length else self._first_time(earliest)

    def _moment(self, day: date, at: time = time.min) -> datetime:
        """As in RFC 5545: the first of a repeated time, and a skipped one by the old offset."""
        return datetime.combine(day, at, ZoneInfo(self.zone)).astimezone(UTC)

    def _is_holiday(self, day: date) -> bool:
        return any(holiday.first <= day <= holiday.last for holiday in self.holidays)

    def _times_from(self, earliest: datetime) -> Iterator[datetime]:
        # A skipped time late on the day before may fall after midnight.
        start = earliest.astimezone(ZoneInfo(self.zone)).date() - DAY
        for day in (start + DAY * days for days in count()):
            if day.weekday() in self.weekdays and not self._is_holiday(day):
                moments = sorted(self._moment(day, at) for at in self.times)
                yield from (moment for moment in moments if moment >= earliest)

    def _first_time(self, earliest: datetime) -> datetime:
        return next(self._times_from(earliest))

    def _breaks(self, since: datetime) -> Iterator[tuple[datetime, datetime]]:
        """What is left of each holiday, in order and with no overlap."""
        for holiday in sorted(self.holidays):
            start, end = self._moment(holiday.first), self._moment(holiday.last + DAY)
            if end > since:
                yield max(start, since), end
                since = end

    def _after(self, start: datetime, span: timedelta) -> datetime:
        """The clock stands still through a holiday."""
        moment = start + span
        for first, end in self._breaks(start):
            if first <= moment:
                moment += end - first
        return moment

    def _between(self, start: datetime, stop: datetime) -> timedelta:
        breaks = (min(end, stop) - first for first, end in self._breaks(start) if first < stop)
        return stop - start - sum(breaks, timedelta())

"""Open standoffs and their sealed choices. Whatever writes needs the campaign's lock."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec
from django.db.models import Q

from campaign_site.encounters.voices import is_awaited, speaks_as, voice_of
from campaign_site.journal.sitting import Sitting
from campaign_site.journal.visits import Visit
from campaign_site.states.models import Seat
from campaign_site.turns.between import take_step
from rules.contests.standoff import Choice
from rules.field.standoffs import Choosing, PlayStandoff
from rules.world.ids import StateId
from rules.world.twists import Contest, Twist


@dataclass
class OpenStandoff:
    """It holds every seat's secrets."""

    sitting: Sitting
    twist: Twist
    contest: Contest
    # By seat and round.
    sealed: dict[StateId, dict[int, Choice]]

    @cached_property
    def voices(self) -> dict[StateId, Seat | None]:
        """For the seats still in, unless the contest has gone to the table."""
        choosers = () if self.contest.tabled else self.contest.standoff.choosers
        seats = self.contest.seats.items()
        return {s: voice_of(self.sitting, s, side[0].legion) for s, side in seats if s in choosers}

    @cached_property
    def said(self) -> Choosing:
        bots = (seat for seat, voice in self.voices.items() if not is_awaited(self.sitting, voice))
        return Choosing(self.sealed, tuple(bots))

    @property
    def round(self) -> int:
        return self.contest.standoff.played + 1

    @property
    def place(self) -> str:
        return self.sitting.world.board[self.twist.canton].name

    @property
    def awaited(self) -> list[Seat]:
        silent = self.said.awaited(self.contest.standoff)
        return [voice for seat, voice in self.voices.items() if voice and seat in silent]

    def url(self, visit: Visit, **query: object) -> str:
        return visit.url("encounters:standoff", self.contest.opened, self.twist.id, **query)

    def seat_of(self, visit: Visit) -> StateId | None:
        return next((seat for seat, voice in self.voices.items() if speaks_as(visit, voice)), None)

    def seal(self, seat: StateId, number: int, choice: Choice) -> bool:
        """Saves a choice, and plays the rounds that wait for nobody. Says if there were any."""
        waited_for = self.awaited
        self.sealed.setdefault(seat, {})[number] = choice
        self.sitting.campaign.choices.update_or_create(
            **self._key(seat), round=number, defaults={"choice": msgspec.to_builtins(choice)}
        )
        if self.awaited:
            # All can see who has chosen, but not who has queued or changed a choice.
            self.sitting.turn.change([seat] if self.awaited == waited_for else None)
            return False
        take_step(self.sitting, PlayStandoff(self.twist.canton, self.said))
        drop_spent_choices(self.sitting)
        return True

    def withdraw(self, seat: StateId, number: int) -> None:
        self.sitting.campaign.choices.filter(**self._key(seat), round=number).delete()
        self.sitting.turn.change([seat] if number > self.round else None)

    def _key(self, seat: StateId) -> dict[str, Any]:
        return {"twist": self.twist.id, "opened": self.contest.opened, "seat": seat}


def open_standoffs(sitting: Sitting) -> list[OpenStandoff]:
    standoffs = {
        (twist.id, twist.contest.opened): OpenStandoff(sitting, twist, twist.contest, {})
        for twist in sitting.world.twists.values()
        if twist.contest
    }
    for row in sitting.campaign.choices.order_by("seat", "round") if standoffs else ():
        if standoff := standoffs.get((row.twist, row.opened)):
            standoff.sealed.setdefault(row.seat, {})[row.round] = msgspec.convert(
                row.choice, Choice
            )
    return list(standoffs.values())


def drop_spent_choices(sitting: Sitting) -> None:
    to_come = Q(pk__in=[])
    for twist in sitting.world.twists.values():
        if contest := twist.contest:
            to_come |= Q(twist=twist.id, opened=contest.opened, round__gt=contest.standoff.played)
    sitting.campaign.choices.exclude(to_come).delete()

"""Encounters as the journal tells them, to one visitor."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import dropwhile

from campaign_site.journal.visits import Visit
from campaign_site.reports.templatetags.wording import listed
from rules.contests.standoff import Round, Standoff, start
from rules.field.prizes import TwistEnded
from rules.field.standoffs import NeutralsHeld, RoundPlayed, TwistFought
from rules.field.twists import StandoffOpened
from rules.world.play import Event
from rules.world.position import Position
from rules.world.twists import NEUTRALS


def events_from(visit: Visit, turn: int, last: int | None = None) -> Iterator[Event]:
    """Steps are read only as far as the caller goes."""
    if turn > visit.turn.number:
        return
    steps = visit.sitting.live_steps.filter(turn__range=(turn, last or visit.turn.number))
    for step in steps.only("events").iterator(chunk_size=50):
        yield from visit.events_of(step.dispatches)


@dataclass
class Chronicle:
    """One standoff, so far."""

    opening: StandoffOpened
    rounds: list[Round] = field(default_factory=list)
    # What decided it; nothing while it is open.
    ending: list[Event] = field(default_factory=list)

    @property
    def standoff(self) -> Standoff:
        seats = [*(side[0] for side in self.opening.sides), NEUTRALS]
        return self.rounds[-1].after if self.rounds else start(seats)

    def names(self, position: Position) -> dict[str, str]:
        sides = self.opening.sides
        names = {side[0]: listed(position.states[state].name for state in side) for side in sides}
        return names | {NEUTRALS: "Neutrals"}


def chronicle_of(visit: Visit, opened: int, twist_id: str) -> Chronicle | None:
    told = (e for e in events_from(visit, opened) if getattr(e, "twist", None) == twist_id)
    events = dropwhile(lambda event: not isinstance(event, StandoffOpened), told)
    if not isinstance(opening := next(events, None), StandoffOpened):
        return None
    chronicle = Chronicle(opening)
    for event in events:
        if isinstance(event, RoundPlayed):
            chronicle.rounds.append(event.round)
        elif isinstance(event, TwistFought):
            chronicle.ending.append(event)
        elif isinstance(event, NeutralsHeld | TwistEnded):
            chronicle.ending.append(event)
            break
    return chronicle

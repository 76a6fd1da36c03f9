"""A finished campaign's journal, read once and turn by turn, with every secret open."""

from collections.abc import Iterator
from functools import cached_property
from itertools import groupby
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from campaign_site.gazette.annals import Annals
from campaign_site.gazette.desks import stories_in
from campaign_site.gazette.stories import News, Story
from campaign_site.journal.sitting import Sitting
from campaign_site.reports.wording import Teller
from rules.codec import decode_step
from rules.fog import view
from rules.world.ids import CantonId, StateId
from rules.world.play import Dispatch, Event, Step, witnessed
from rules.world.position import View, World

E = TypeVar("E", bound=Event)


class Passage(NamedTuple):
    """One turn. Turn 0 is the opening."""

    turn: int
    said: list[Step]
    dispatches: list[Dispatch]
    # As the turn left it, and as each state then saw it.
    world: World
    views: dict[StateId, View]
    stories: list[Story]

    @property
    def events(self) -> list[Event]:
        return [event for _, event in self.dispatches]

    def of(self, kind: type[E]) -> list[E]:
        return [event for _, event in self.dispatches if isinstance(event, kind)]


def _views(world: World) -> dict[StateId, View]:
    # The end lifts the fog, but the last frame should show what they knew until then.
    unfinished = replace(world, outcome=None)
    return {state: view(unfinished, state) for state in world.states}


class History:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        steps = sitting.live_steps.iterator(50)
        world = sitting.world_after(next(steps))
        self.annals, known = Annals.opening(world), view(world, None)
        self.passages = [Passage(0, [], [], world, _views(world), [])]
        for turn, group in groupby(steps, lambda step: step.turn):
            taken = list(group)
            said = [decode_step(step.input) for step in taken]
            dispatches = [each for step in taken for each in step.dispatches]
            world = sitting.world_after(taken[-1])
            news = News(known, view(world, None), witnessed(dispatches, None), self.annals)
            stories = stories_in(news)
            self.passages.append(Passage(turn, said, dispatches, world, _views(world), stories))
            self.annals.enter(turn, news.events, taken[-1].points)
            known = news.after
        self.end, self.turns = world, len(self.passages) - 1
        assert world.outcome
        self.winner, self.ranks = world.outcome.winner, world.outcome.ranks

    @cached_property
    def teller(self) -> Teller:
        return Teller(self.sitting.campaign.words, *(each.world for each in self.passages))

    def of(self, kind: type[E], first: int = 1, last: int | None = None) -> Iterator[tuple[int, E]]:
        """The events of a kind in some turns, each with its turn."""
        for passage in self.passages[first : (last or self.turns) + 1]:
            for event in passage.of(kind):
                yield passage.turn, event

    def lost_in(self, canton: CantonId, state: StateId, turn: int) -> int | None:
        """The first turn from this one that the state ended without the canton, if any did."""
        later = self.passages[turn:]
        return next((each.turn for each in later if each.world.owners.get(canton) != state), None)

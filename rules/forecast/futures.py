"""The ways that a step could go in an imagined world, each taken through the rules themselves."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules.contests.clash import Winner
from rules.field.battles import BattleFought, ClashFought
from rules.field.engagements import Deploy, Settle, engagement_for
from rules.field.zone_battles import armies, armies_as_seen
from rules.forecast.luck import LoadedDice, Rolls, falls, likeliest
from rules.forecast.meetings import meetings
from rules.rehearsal import imagine
from rules.world.ids import CantonId
from rules.world.play import Event, Part, Play
from rules.world.position import View, World

E = TypeVar("E", bound=Event)
CERTAIN = Fraction(1)


class Given(NamedTuple):
    """The battles that are taken as decided, and the rolls that decide them."""

    battles: frozenset[str] = frozenset()
    rolls: Rolls = {}


class Future(NamedTuple):
    # In a closing, where the orders end and a further one would begin.
    midway: Play
    world: World
    events: list[Event]
    given: Given
    # Those that were not given beforehand: a legion's, and then perhaps its garrison's.
    battles: list[BattleFought]
    chance: Fraction = CERTAIN
    exact: bool = True

    @property
    def winner(self) -> Winner | None:
        return self.battles[-1].winner if self.battles else None

    @property
    def losses(self) -> tuple[int, int]:
        return sum(b.losses[0] for b in self.battles), sum(b.losses[1] for b in self.battles)

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


def standstill(view: View) -> World:
    """The world that a view implies, in which whatever others will decide stays undecided."""
    world = imagine(view)
    world.engagements = []
    for twist in view.twists.values():
        if twist.contest:
            del world.twists[twist.id]
            world.place(replace(world.legions[twist.id], pinned=True))
    if world.court:
        world.court = replace(world.court, hosts=())
        # A rival's goal and champion are secret, so its term must not run out in a forecast.
        vendettas = tuple(
            replace(each, until=view.turn + 1)
            if each.single_combat or each.claimant != view.state
            else each
            for each in world.treaties.vendettas
        )
        world.treaties = replace(world.treaties, vendettas=vendettas)
    return world


def begin(world: World) -> Play:
    """A step with luck and all its events, but nothing that turns on a rival's secrets."""
    return Play(world, LoadedDice({}), rehearsing=True)


def futures(
    start: Play, act: Part, given: Given, *, then: Part | None = None, every: bool = True
) -> list[Future]:
    """One for each result of the clashes not yet decided, or else only for the likeliest."""
    settings = start.world.settings

    def branch(so_far: Given, chance: Fraction, exact: bool) -> Iterator[Future]:
        future = _take(start, act, then, so_far, before=given)
        clashes = future.all(ClashFought)
        if not settings.luck:
            so_far = Given(so_far.battles.union(each.battle for each in clashes))
        if not (fought := next((c for c in clashes if c.battle not in so_far.battles), None)):
            yield future._replace(given=so_far, chance=chance, exact=exact)
            return
        results = falls(fought.clash.fighters, fought.battle, settings.rout)
        for fall in results if every else [likeliest(results)]:
            decided = Given(so_far.battles | {fought.battle}, {**so_far.rolls, **fall.rolls})
            yield from branch(decided, chance * fall.chance, exact and fall.exact)

    return list(branch(given, CERTAIN, True))


def if_left_to_itself(world: World, canton: CantonId) -> list[Future]:
    """An engagement as the rules settle one that nobody fights: by bots, or as a clash."""
    start, nothing = begin(world), Given()
    if world.settings.battles != "zones":
        return futures(start, Settle(canton).run, nothing)
    battle = engagement_for(world, canton)
    return [
        _take(start, Deploy(canton, *sides).run, None, nothing, nothing)._replace(
            chance=chance, exact=False
        )
        for chance, sides in meetings(armies(world, battle), armies_as_seen(world, battle))
    ]


def _take(start: Play, act: Part, then: Part | None, given: Given, before: Given) -> Future:
    act(midway := start.fork(LoadedDice(given.rolls)))
    end = midway
    if then:
        then(end := midway.fork(midway.dice))
    events = [event for _, event in end.dispatches]
    battles = [e for e in events if isinstance(e, BattleFought) and e.battle not in before.battles]
    return Future(midway, end.world, events, given, battles)

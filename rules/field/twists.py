"""Announcing a twist, marching on it, and contesting it once the turn's orders have run."""

from itertools import count
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.contests.standoff import MOST_SEATS, start
from rules.field.engagements import attack
from rules.field.ground import meet
from rules.field.standoffs import Choosing, play_rounds
from rules.world.briefing import MOST_MEN, Value
from rules.world.ids import CantonId, EntryId, LegionId, StateId
from rules.world.pieces import Legion
from rules.world.play import Event, IllegalStepError, Play, Step
from rules.world.position import Position, World
from rules.world.settings import Amount
from rules.world.twists import NEUTRALS, Contender, Contest, Twist

Title = Annotated[str, Meta(min_length=1, max_length=80)]


class TwistAnnounced(Event, frozen=True):
    announced: Twist


class StandoffOpened(Event, frozen=True):
    twist: str
    title: str
    canton: CantonId
    # Each seat's states, clockwise, the one that chooses first. The neutrals sit last.
    sides: tuple[tuple[StateId, ...], ...]


class AnnounceTwist(Step, frozen=True):
    """`name` and the fields after `last_turn` are the neutral legion's."""

    canton: CantonId
    title: Title
    name: Title
    prize: Amount
    last_turn: Annotated[int, Meta(ge=1, le=20_000)]
    men: Annotated[int, Meta(ge=1, le=MOST_MEN)]
    level: Value = 1
    ranged: Value = 0
    melee: Value = 0
    infernal: Value = 0
    story: Annotated[str, Meta(max_length=2_000)] = ""

    def run(self, play: Play) -> None:
        announce_twist(play, self)


def is_empty(position: Position, canton: CantonId) -> bool:
    """Whether a twist may be set there."""
    return position.board[canton].terrain != "impassable" and not position.at(canton)


def announce_twist(play: Play, plan: AnnounceTwist, abilities: tuple[EntryId, ...] = ()) -> None:
    """For the umpire's step, and for an event card in the middle of a closing."""
    world = play.world
    if not is_empty(world, plan.canton):
        place = world.board[plan.canton].name
        raise IllegalStepError(f"a twist needs an empty, passable canton, and {place} is not one")
    if plan.last_turn < world.turn:
        raise IllegalStepError(f"turn {plan.last_turn} is already past")
    # The umpire may have moved an earlier twist of this turn out of the same canton.
    ids = (play.dice.new_id(f"twist/{plan.canton}/{play.phase}/{n}") for n in count())
    legion = Legion(
        id=next(new for new in ids if new not in world.legions),
        name=plan.name,
        state=None,
        canton=plan.canton,
        men=plan.men,
        full=plan.men,
        level=plan.level,
        ranged=plan.ranged,
        melee=plan.melee,
        infernal=plan.infernal,
        abilities=abilities,
    )
    twist = Twist(plan.title, plan.story, world.place(legion), plan.prize, plan.last_turn)
    world.twists[twist.id] = twist
    play.announce(TwistAnnounced(twist))


def arrive(world: World, twist: Twist, state: StateId, legion: LegionId) -> None:
    if (contender := Contender(state, legion)) not in twist.arrivals:
        world.twists[twist.id] = replace(twist, arrivals=(*twist.arrivals, contender))


def hand_on(world: World, legion: LegionId, heir: LegionId) -> None:
    """A contending legion has been merged into another, which contends in its place."""

    def renamed(contenders: tuple[Contender, ...]) -> tuple[Contender, ...]:
        return tuple(replace(c, legion=heir) if c.legion == legion else c for c in contenders)

    for twist in world.twists.values():
        if contest := twist.contest:
            contest = replace(contest, seats={s: renamed(c) for s, c in contest.seats.items()})
        world.twists[twist.id] = replace(twist, arrivals=renamed(twist.arrivals), contest=contest)


def contest_twists(play: Play) -> None:
    world = play.world
    for twist in list(world.twists.values()):
        if twist.contest or twist.id not in world.legions:
            continue
        arrivals = [each for each in twist.arrivals if not world.states[each.state].out]
        world.twists[twist.id] = twist = replace(twist, arrivals=())
        seats = _seats(world, arrivals)
        if len(seats) > 1:
            _open_standoff(play, twist, seats)
        elif champion := _first_who_can_fight(world, twist, arrivals):
            attack(play, champion, twist.canton, f"battle/twist/{twist.id}")


def _seats(world: World, arrivals: list[Contender]) -> dict[StateId, tuple[Contender, ...]]:
    """One for each side, in Regent order. A state contends once, with the first legion to come."""
    sides: dict[tuple[StateId, ...], dict[StateId, Contender]] = {}
    for each in arrivals:
        sides.setdefault(world.side(each.state), {}).setdefault(each.state, each)
    in_time = list(sides.values())[: MOST_SEATS - 1]
    seats = {next(iter(side)): tuple(side.values()) for side in in_time}
    return {state: seats[state] for state in world.regent_order() if state in seats}


def _first_who_can_fight(world: World, twist: Twist, arrivals: list[Contender]) -> Legion | None:
    beside = world.board[twist.canton].neighbours
    for legion in filter(None, (world.legions.get(each.legion or "") for each in arrivals)):
        free = legion.canton in beside and not legion.pinned
        if free and meet(world, legion, twist.canton) == "battle":
            return legion
    return None


def _open_standoff(play: Play, twist: Twist, seats: dict[StateId, tuple[Contender, ...]]) -> None:
    world = play.world
    contest = Contest(world.turn, seats, start([*seats, NEUTRALS]))
    world.twists[twist.id] = replace(twist, contest=contest)
    sides = tuple(contest.states(seat) for seat in seats)
    play.announce(StandoffOpened(twist.id, twist.title, twist.canton, sides))
    if world.turn >= world.settings.final_turn:
        play_rounds(play, twist.id, Choosing(), at_least=None)

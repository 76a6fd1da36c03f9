"""What an umpire may put right between turns."""

from itertools import count
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import asdict, replace

from rules.field.ground import CantonTaken
from rules.field.twists import Title
from rules.politics.ledger import Reason, Scored, score
from rules.world.briefing import MOST_MEN, Men, Points, Value
from rules.world.ids import CantonId, LegionId, StateId
from rules.world.pieces import Banner, BoardName, Legion
from rules.world.play import Event, IllegalStepError, Play, Step
from rules.world.position import World
from rules.world.settings import Relation

Standing = Relation | Literal["allied"]


class LegionAmended(Event, frozen=True):
    """Only what a scout could see, since with no fog everyone reads it."""

    legion: Banner
    origin: CantonId
    canton: CantonId
    men: int
    # Each figure that changed, with its old and new values.
    figures: tuple[tuple[str, int, int], ...]


class LegionRaised(Event, frozen=True):
    legion: Banner
    canton: CantonId
    men: int


class LegionTransferred(Event, frozen=True):
    legion: Banner


class EndingAmended(Event, frozen=True):
    last_turn: int
    overtime: int


class OwnerAmended(Event, frozen=True):
    canton: CantonId
    owner: StateId | None


class TreatyAmended(Event, frozen=True):
    state: StateId
    other: StateId
    standing: Standing
    left_alliance: bool


class Undone(Event, frozen=True):
    report: CantonId | None


def _check_in_play(world: World, *states: StateId | None) -> None:
    for state in filter(None, states):
        if world.states[state].out:
            raise IllegalStepError(f"{world.states[state].name} is out")


def _check_room(world: World, canton: CantonId) -> None:
    place = world.board[canton]
    if place.terrain == "impassable":
        raise IllegalStepError(f"{place.name} is impassable")
    if other := world.at(canton):
        raise IllegalStepError(f"{other.name} stands at {place.name} already")
    if world.engagement_at(canton):
        raise IllegalStepError(f"a battle is being fought at {place.name}")


def _check_command(world: World, state: StateId | None, command: int) -> None:
    if not 1 <= command <= (world.states[state].commands if state else 1):
        raise IllegalStepError(f"there is no command number {command}")


def _on_the_map(world: World, legion: LegionId) -> Legion:
    if legion not in world.legions:
        raise IllegalStepError("that legion is no longer on the map")
    return world.legions[legion]


class RaiseLegion(Step, frozen=True):
    """Reinforcements. The canton keeps its owner."""

    canton: CantonId
    name: Title
    men: Annotated[int, Meta(ge=1, le=MOST_MEN)]
    state: StateId | None = None
    command: int = 1
    level: Value = 1
    move: Value = 2
    ranged: Value = 0
    melee: Value = 0
    infernal: Value = 0

    def run(self, play: Play) -> None:
        world = play.world
        _check_in_play(world, self.state)
        _check_command(world, self.state, self.command)
        _check_room(world, self.canton)
        # An earlier one of this turn may have been raised here and moved on.
        ids = (play.dice.new_id(f"raise/{self.state}/{self.canton}/{n}") for n in count())
        key = next(new for new in ids if new not in world.legions)
        legion = world.place(Legion(id=key, full=self.men, **asdict(self)))
        play.show((self.state,), LegionRaised(legion.banner, self.canton, self.men))


class TransferLegion(Step, frozen=True):
    """To another command of its own state."""

    legion: LegionId
    command: int

    def run(self, play: Play) -> None:
        legion = _on_the_map(play.world, self.legion)
        _check_command(play.world, legion.state, self.command)
        if not legion.state or legion.command == self.command:
            raise IllegalStepError(f"that would change nothing about {legion.name}")
        if legion.pinned:
            raise IllegalStepError(f"{legion.name} is pinned, and must finish its battle first")
        play.world.place(replace(legion, command=self.command))
        play.confide(legion.state, LegionTransferred(legion.banner))


class AmendLegion(Step, frozen=True):
    """What is left out stays as it is. With no men the legion is removed."""

    legion: LegionId
    canton: CantonId | None = None
    men: Men | None = None
    level: Value | None = None
    move: Value | None = None
    ranged: Value | None = None
    melee: Value | None = None
    infernal: Value | None = None

    def run(self, play: Play) -> None:
        world = play.world
        was = _on_the_map(world, self.legion)
        said = {k: v for k, v in asdict(self).items() if k != "legion" and v is not None}
        now = replace(was, **said)
        self._check(world, was, now)
        if now.men:
            world.place(replace(now, full=max(now.full, now.men)))
        else:
            world.remove(was.id)
        figures = tuple(
            (name, getattr(was, name), value)
            for name, value in said.items()
            if name != "canton" and value != getattr(was, name)
        )
        play.show((was.state,), LegionAmended(was.banner, was.canton, now.canton, now.men, figures))

    @staticmethod
    def _check(world: World, was: Legion, now: Legion) -> None:
        moved = now.canton != was.canton
        if now == was:
            raise IllegalStepError(f"that would change nothing about {was.name}")
        if was.pinned and (moved or not now.men):
            raise IllegalStepError(f"{was.name} is pinned, and must stay until its battle is over")
        if moved:
            _check_room(world, now.canton)


class AmendOwner(Step, frozen=True):
    """It brings no Glory, and a garrison changes hands as it stands."""

    canton: CantonId
    owner: StateId | None = None

    def run(self, play: Play) -> None:
        world, former = play.world, play.world.owners.get(self.canton)
        _check_in_play(world, self.owner)
        if former == self.owner:
            raise IllegalStepError(f"that would change nothing at {world.board[self.canton].name}")
        if self.owner:
            world.owners[self.canton] = self.owner
        else:
            del world.owners[self.canton]
        event = OwnerAmended(self.canton, self.owner)
        if self.canton in world.board.strongholds:
            play.announce(event)
            return
        play.show((self.owner, former), event)
        if self.owner and former:
            # From this the former owner's map learns of it, though the canton goes out of sight.
            play.show((former,), CantonTaken(self.canton, self.owner, former, stronghold=False))


class AmendScore(Step, frozen=True):
    state: StateId
    board: BoardName
    points: Points
    reason: Reason

    def run(self, play: Play) -> None:
        score(play, Scored(self.state, self.board, self.points, "amended", reason=self.reason))


class AmendTreaty(Step, frozen=True):
    """It moves no points. Where the two were allies, it is `state` that leaves the alliance."""

    state: StateId
    other: StateId
    standing: Standing

    def run(self, play: Play) -> None:
        world, treaties = play.world, play.world.treaties
        _check_in_play(world, self.state, self.other)
        if self.state == self.other:
            raise IllegalStepError("a treaty needs two different states")
        allied = self.other in world.side(self.state)
        if self.standing == ("allied" if allied else treaties.relation(self.state, self.other)):
            raise IllegalStepError("that is how they stand already")
        if self.standing == "allied":
            self._check_alliance(world)
            world.treaties = treaties.allying(world.side(self.state) + world.side(self.other))
        else:
            treaties = treaties.without(self.state) if allied else treaties
            world.treaties = treaties.relating([(self.state, self.other)], self.standing)
        play.announce(TreatyAmended(self.state, self.other, self.standing, allied))

    def _check_alliance(self, world: World) -> None:
        for one in world.side(self.state):
            for other in world.side(self.other):
                pair = f"{world.states[one].name} and {world.states[other].name}"
                if world.treaties.forbids(one, other):
                    raise IllegalStepError(f"the briefing forbids an alliance of {pair}")
                if world.treaties.hostile(one, other):
                    raise IllegalStepError(f"{pair} are at war, and must be at peace first")


class AmendEnding(Step, frozen=True):
    last_turn: Annotated[int, Meta(ge=1, le=10_000)]
    overtime: Annotated[int, Meta(ge=0, le=10_000)]

    def run(self, play: Play) -> None:
        world = play.world
        settings = replace(world.settings, last_turn=self.last_turn, overtime=self.overtime)
        if self.last_turn < world.turn:
            raise IllegalStepError(f"turn {self.last_turn} is already past")
        if settings == world.settings:
            raise IllegalStepError("that is when it ends already")
        world.settings = settings
        play.announce(EndingAmended(self.last_turn, self.overtime))


class Undo(Step, frozen=True):
    """Taken on the world that is restored, so the line of steps that stand still replays."""

    # The battle whose report is entered afresh in the next step.
    report: CantonId | None = None

    def run(self, play: Play) -> None:
        play.announce(Undone(self.report))

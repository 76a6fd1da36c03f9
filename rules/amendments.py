"""What an umpire may put right between turns (rulebook, section 10)."""

from typing import Literal

from msgspec.structs import asdict, replace

from rules.field.ground import CantonTaken
from rules.politics.ledger import Reason, Scored, score
from rules.world.briefing import Men, Points, Value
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
        if not (was := world.legions.get(self.legion)):
            raise IllegalStepError("that legion is no longer on the map")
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
        place, moved = world.board[now.canton], now.canton != was.canton
        if now == was:
            raise IllegalStepError(f"that would change nothing about {was.name}")
        if was.pinned and (moved or not now.men):
            raise IllegalStepError(f"{was.name} is pinned, and must stay until its battle is over")
        if moved and place.terrain == "impassable":
            raise IllegalStepError(f"{place.name} is impassable")
        if moved and (other := world.at(place.id)):
            raise IllegalStepError(f"{other.name} stands at {place.name} already")
        if moved and world.engagement_at(place.id):
            raise IllegalStepError(f"a battle is being fought at {place.name}")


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


class Undo(Step, frozen=True):
    """Taken on the world that is restored, so the line of steps that stand still replays."""

    # The battle whose report is entered afresh in the next step.
    report: CantonId | None = None

    def run(self, play: Play) -> None:
        play.announce(Undone(self.report))

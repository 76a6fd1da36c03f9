"""Claiming a vendetta, its secret goal and its clock, and the blood feud."""

from collections.abc import Iterator
from itertools import starmap
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from rules.court.orders import CourtOrder, lacks_glory, not_a_rival, others
from rules.court.quarrels import close_quarrel, quarrels
from rules.politics.ledger import Scored, score
from rules.world.households import Goal, GoalKind, Quarrel
from rules.world.ids import CantonId, StateId
from rules.world.play import Event, Play, Problem, Question, Reply
from rules.world.position import Position
from rules.world.treaties import Vendetta

# The Glory that each canton, legion, stronghold or duel of a goal is worth.
WORTH: dict[GoalKind, int] = {"cantons": 1, "legions": 4, "stronghold": 8, "single_combat": 5}
MOST: dict[GoalKind, int] = {"cantons": 8, "legions": 3, "stronghold": 1, "single_combat": 1}
TURNS_TO_NAME = 2
# A term this much shorter than the longest adds the whole wager to the bonus.
TURNS_TO_DOUBLE = 4
# The most Glory that may be wagered for each that a goal is worth, or a trifle would pay a fortune.
WAGER_PER_WORTH = 2

Number = Annotated[int, Meta(ge=0, le=100)]


class VendettaClaimed(Event, frozen=True):
    vendetta: Vendetta


class VendettaWaived(Event, frozen=True):
    quarrel: Quarrel


class VendettaEnded(Event, frozen=True):
    """With no winner it is void, because one of the two is out or they have become allies."""

    vendetta: Vendetta
    winner: StateId | None


class BloodFeudDeclared(Event, frozen=True):
    state: StateId
    target: StateId


def bonus(position: Position, goal: GoalKind, count: int, wager: int, term: int) -> int:
    """The Glory that meeting a goal brings, on top of the wager's return."""
    spare = 0 if goal == "single_combat" else position.codex.customs.longest_term - term
    return WORTH[goal] * count + wager * (TURNS_TO_DOUBLE + spare) // TURNS_TO_DOUBLE


def most_wager(position: Position, goal: GoalKind, count: int) -> int:
    customs = position.codex.customs
    return max(customs.least_wager, min(customs.most_wager, WAGER_PER_WORTH * WORTH[goal] * count))


def _claim(position: Position, state: StateId, rival: StateId) -> Quarrel:
    return next(q for q in quarrels(position) if (q.claimant, q.rival) == (state, rival))


class ClaimVendetta(Reply, frozen=True):
    """The options show each kind of goal, but any terms within the limits will do."""

    rival: StateId
    wager: Number
    # Single combat keeps its own time, whatever this says.
    term: Number
    goal: GoalKind
    count: Number = 1
    canton: CantonId | None = None

    @property
    def topic(self) -> str:
        return f"vendetta/{self.rival}"

    @classmethod
    def questions(cls, position: Position, state: StateId) -> Iterator[Question]:
        for quarrel in quarrels(position):
            if quarrel.defied and quarrel.claimant == state:
                customs, rival = position.codex.customs, quarrel.rival
                terms = rival, customs.least_wager, customs.longest_term
                options: list[Reply] = [WaiveVendetta(rival)] if quarrel.kind == "demand" else []
                options += [cls(*terms, "legions"), cls(*terms, "cantons", 3)]
                options += [cls(*terms, "stronghold", 1, c) for c in position.strongholds_of(rival)]
                options.append(cls(*terms, "single_combat"))
                yield Question("vendetta", quarrel, tuple(options), options[0], position.turn)

    def flaw(self, position: Position, state: StateId, question: Question) -> Problem | None:
        customs = position.codex.customs
        if not customs.least_wager <= self.wager <= customs.most_wager:
            return Problem("bad_wager", least=customs.least_wager, amount=customs.most_wager)
        if not customs.shortest_term <= self.term <= customs.longest_term:
            return Problem("bad_term", least=customs.shortest_term, amount=customs.longest_term)
        if not 1 <= self.count <= MOST[self.goal]:
            return Problem("bad_count", amount=MOST[self.goal])
        if self.wager > (most := most_wager(position, self.goal, self.count)):
            return Problem("wager_outweighs_goal", amount=most)
        seats = position.strongholds_of(self.rival) if self.goal == "stronghold" else [None]
        if self.canton not in seats:
            return Problem("bad_goal", state=self.rival)
        # Honour's own price is a penalty, and may be paid into debt.
        obliged = _claim(position, state, self.rival).kind == "insult"
        if obliged and self.wager == customs.least_wager:
            return None
        return lacks_glory(position, state, self.wager)

    def run(self, play: Play, state: StateId) -> None:
        world, duel = play.world, self.goal == "single_combat"
        quarrel = _claim(world, state, self.rival)
        close_quarrel(play, quarrel, refund=quarrel.kind == "demand")
        until = world.turn + (TURNS_TO_NAME if duel else self.term - 1)
        vendetta = Vendetta(state, self.rival, self.wager, world.turn, until, duel)
        world.treaties = replace(world.treaties, vendettas=(*world.treaties.vendettas, vendetta))
        goal = Goal(self.rival, self.goal, self.count, self.canton)
        play.court.amend(state, goals=(*world.household(state).goals, goal))
        play.announce(VendettaClaimed(vendetta))
        score(play, Scored(state, "glory", -self.wager, "wagered", self.rival))


class WaiveVendetta(Reply, frozen=True):
    """Only after a demand, whose stake is then lost."""

    rival: StateId

    @property
    def topic(self) -> str:
        return f"vendetta/{self.rival}"

    def run(self, play: Play, state: StateId) -> None:
        quarrel = _claim(play.world, state, self.rival)
        close_quarrel(play, quarrel, refund=False)
        play.announce(VendettaWaived(quarrel))


def goal_of(position: Position, vendetta: Vendetta) -> Goal:
    """Only the claimant's view has it."""
    return next(g for g in position.household(vendetta.claimant).goals if g.rival == vendetta.rival)


def credit(play: Play, state: StateId, rival: StateId | None, kind: GoalKind, deed: str) -> None:
    """Counts a canton taken or a legion destroyed, if it is what a goal asks for."""
    goals = list(play.world.household(state).goals)
    for place, goal in enumerate(goals):
        wanted = goal.kind == kind or (kind == "cantons" and goal.canton == deed)
        if goal.rival == rival and wanted and deed not in goal.done:
            goals[place] = replace(goal, done=(*goal.done, deed))
            play.court.amend(state, goals=tuple(goals))


def end_vendetta(play: Play, vendetta: Vendetta, winner: StateId | None) -> None:
    world, claimant, rival, wager = play.world, vendetta.claimant, vendetta.rival, vendetta.wager
    goal = goal_of(world, vendetta)
    left = tuple(each for each in world.treaties.vendettas if each != vendetta)
    world.treaties = replace(world.treaties, vendettas=left)
    play.court.amend(claimant, goals=tuple(g for g in world.household(claimant).goals if g != goal))
    for state, other in ((claimant, rival), (rival, claimant)):
        named = world.household(state).nominations
        play.court.amend(state, nominations=tuple(each for each in named if each.rival != other))
    play.announce(VendettaEnded(vendetta, winner))
    if winner == claimant:
        term = vendetta.until - vendetta.opened + 1
        prize = wager + bonus(world, goal.kind, goal.count, wager, term)
        score(play, Scored(claimant, "glory", prize, "vendetta_won", rival))
        play.court.triumphs += ((claimant, rival),)
    elif winner:
        score(play, Scored(rival, "glory", wager, "vendetta_survived", claimant))
        play.court.triumphs += ((rival, claimant),)
    else:
        score(play, Scored(claimant, "glory", wager, "stake_returned", rival))


def run_clocks(play: Play) -> None:
    for vendetta in play.world.treaties.vendettas:
        goal = goal_of(play.world, vendetta)
        if len(goal.done) >= goal.count:
            end_vendetta(play, vendetta, vendetta.claimant)
        elif play.world.turn >= vendetta.until:
            end_vendetta(play, vendetta, vendetta.rival)


def drop_void_vendettas(play: Play) -> None:
    world, states, side = play.world, play.world.states, play.world.treaties.side

    def void(one: StateId, other: StateId) -> bool:
        return states[one].out or states[other].out or other in side(one)

    for vendetta in world.treaties.vendettas:
        if void(vendetta.claimant, vendetta.rival):
            end_vendetta(play, vendetta, None)
    if any(starmap(void, world.treaties.feuds)):
        feuds = tuple(feud for feud in world.treaties.feuds if not void(*feud))
        world.treaties = replace(world.treaties, feuds=feuds)


class DeclareBloodFeud(CourtOrder, frozen=True):
    target: StateId

    @classmethod
    def choices(cls, position: Position, state: StateId) -> Iterator[Self]:
        assert position.court
        triumphs = position.court.triumphs
        return (cls(other) for other in others(position, state) if (state, other) in triumphs)

    def objection(self, position: Position, state: StateId) -> Problem | None:
        assert position.court
        problem = not_a_rival(position, state, self.target)
        if problem and problem.lasting:
            return problem
        if position.treaties.in_feud(state, self.target):
            return Problem("blood_feud", lasting=True, state=self.target)
        needed = position.codex.customs.wins_for_feud
        if position.court.triumphs.count((state, self.target)) < needed:
            return Problem("too_few_triumphs", lasting=True, state=self.target, amount=needed)
        return problem

    def perform(self, play: Play, state: StateId) -> None:
        treaties = play.world.treaties
        play.world.treaties = replace(treaties, feuds=(*treaties.feuds, (state, self.target)))
        play.announce(BloodFeudDeclared(state, self.target))

"""Orders as they are checked when given: against the view alone, so that nothing leaks."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.court.items import UNMANNED
from rules.dice import Dice
from rules.replies import asked_of, questions, take_replies
from rules.steps import check_names
from rules.turn import carry_out
from rules.world.households import Court, Goal
from rules.world.ids import StateId
from rules.world.memories import BLANK
from rules.world.pieces import Command
from rules.world.play import Event, IllegalStepError, Order, Play, Problem, Reply, witnessed
from rules.world.position import View, World


def imagine(view: View) -> World:
    """The world that a view implies. Old sightings of legions are too stale to count."""
    recalled = view.sightings.items()
    # A side always sees its own cantons, and everyone knows who holds the strongholds.
    side = view.side(view.state) if view.state else ()
    supposed = {
        canton: sighting.owner
        for canton, sighting in recalled
        if sighting.owner and sighting.owner not in side and canton not in view.board.strongholds
    }
    # A twist is public, so its legion is known to stand there even in the fog.
    announced = {twist.id: twist.legion for twist in view.twists.values()}
    # At court every stronghold has a garrison, if only of no men, to bear its attachments.
    bare = dict.fromkeys(view.board.strongholds, UNMANNED) if view.court else {}
    return World(
        board=view.board,
        settings=view.settings,
        turn=view.turn,
        regent=view.regent,
        states=view.states,
        treaties=view.treaties,
        proposals=view.proposals,
        owners=supposed | view.owners,
        garrisons=bare | {c: s.garrison for c, s in recalled if s.garrison} | view.garrisons,
        legions=announced | view.legions,
        engagements=view.engagements,
        outcome=view.outcome,
        twists=view.twists,
        court=_peopled(view, view.court) if view.court else None,
        sightings=dict.fromkeys(view.states, BLANK),
    ).copy()


def _peopled(view: View, court: Court) -> Court:
    court = replace(court, households={state: view.household(state) for state in view.states})
    for claimant, rival in (vendetta.pair for vendetta in view.treaties.vendettas):
        goals = court.households[claimant].goals
        if all(goal.rival != rival for goal in goals):
            # The real goal is secret. Nothing done in the field meets this one.
            court.amend(claimant, goals=(*goals, Goal(rival, "single_combat")))
    return court


def reply_refusal(view: View, state: StateId, reply: Reply) -> Problem | None:
    """Why a reply is not saved."""
    try:
        check_names(reply, view, None)
    except IllegalStepError:
        return Problem("unknown_name", lasting=True)
    for question in questions(view, state):
        if question.topic == reply.topic:
            return reply.flaw(view, state, question)
    return Problem("not_asked", lasting=True)


def refusal(view: View, command: Command, order: Order) -> Problem | None:
    """Why an order is not even saved: nothing that might happen first could make it possible."""
    try:
        check_names(order, view, None)
    except IllegalStepError:
        return Problem("unknown_name", lasting=True)
    return lasting_problem(view, command, order)


def lasting_problem(view: View, command: Command, order: Order) -> Problem | None:
    problem = order.obstacle(view, command)
    return problem if problem and problem.lasting else None


class Rehearsal(NamedTuple):
    # Where the orders would leave things if nobody else moved.
    world: World
    events: list[Event]


def rehearse(
    view: View, command: Command, orders: Sequence[Order | None], replies: Sequence[Reply] = ()
) -> Rehearsal:
    """Runs a command's orders, without luck, on what it knows.

    At court its state's replies, or their defaults, take effect first.
    """
    play = Play(imagine(view), Dice("rehearsal"), rehearsing=True)
    take_replies(play, asked_of(view, [command.state]), {command.state: replies})
    world, events = try_out(play.world, command, orders)
    return Rehearsal(world, witnessed(play.dispatches, command.state) + events)


def try_out(imagined: World, command: Command, orders: Sequence[Order | None]) -> Rehearsal:
    play = Play(imagined.copy(), Dice("rehearsal"), rehearsing=True)
    play.world.settings = replace(imagined.settings, luck=False)
    carry_out_all(play, command, orders)
    return Rehearsal(play.world, witnessed(play.dispatches, command.state))


def carry_out_all(
    play: Play, command: Command, orders: Sequence[Order | None], first: int = 1
) -> None:
    for slot, order in enumerate(orders, first):
        if order:
            carry_out(play, command, slot, order)

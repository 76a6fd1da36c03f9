"""The closing of a turn, in its order."""

from msgspec.structs import replace

from rules.court.upkeep import (
    deal_to_the_regent,
    hold_court,
    pay_bargains,
    pay_boons,
    take_note,
    wind_clocks,
)
from rules.field.engagements import call_off_where_at_peace, fix_who_is_present, settle_overdue
from rules.field.ground import withdraw_and_occupy
from rules.field.prizes import end_spent_twists
from rules.field.standoffs import Choosing, play_overdue
from rules.field.supply import recover, starve
from rules.field.twists import contest_twists
from rules.field.zone_battles import Deployments
from rules.kinds import AnyOrder, AnyReply
from rules.politics.ledger import pay_income
from rules.politics.proposals import decide_proposals
from rules.politics.victory import check_victory, eliminate
from rules.replies import asked_of, take_replies
from rules.world.ids import CantonId, CommandId, StateId
from rules.world.pieces import Command
from rules.world.play import Event, Order, Play, Problem, Step
from rules.world.position import MOST_SLOTS

PHASES = range(1, MOST_SLOTS + 1)
UPKEEP = (
    take_note,
    withdraw_and_occupy,
    starve,
    recover,
    pay_bargains,
    pay_income,
    pay_boons,
    wind_clocks,
    eliminate,
    take_note,
)


class OrderBegun(Event, frozen=True):
    """What happens between this and the next `OrderEnded` is the order's doing."""

    command: Command
    slot: int
    order: AnyOrder


class OrderEnded(Event, frozen=True):
    failure: Problem | None = None


class RegencyPassed(Event, frozen=True):
    regent: StateId


class Closing(Step, frozen=True, tag="turn"):
    orders: dict[CommandId, list[AnyOrder | None]] = {}
    replies: dict[StateId, list[AnyReply]] = {}
    # Engagements that a booking or a dispute keeps from falling due.
    held: tuple[CantonId, ...] = ()
    deployments: dict[CantonId, Deployments] = {}
    standoffs: dict[CantonId, Choosing] = {}

    def run(self, play: Play) -> None:
        # As many as the players were shown, whatever is taken from them before the orders run.
        slots = {each: play.world.slots(each) for each in play.world.all_commands().values()}
        self.before_orders(play)
        self._run_phases(play, slots)
        after_orders(play)

    def before_orders(self, play: Play) -> None:
        asked = asked_of(play.world, play.world.regent_order())
        settle_overdue(play, self.held, self.deployments)
        play_overdue(play, self.standoffs)
        end_spent_twists(play)
        decide_proposals(play, self.replies)
        take_replies(play, asked, self.replies)
        call_off_where_at_peace(play)

    def _run_phases(self, play: Play, slots: dict[Command, int]) -> None:
        world = play.world
        sheets = [
            (command, self.orders.get(command.id, [])[: slots[command]])
            for state in world.regent_order()
            for command in world.commands(state)
        ]
        for slot in PHASES:
            for command, orders in sheets:
                if slot <= len(orders) and (order := orders[slot - 1]):
                    carry_out(play, command, slot, order)


def carry_out(play: Play, command: Command, slot: int, order: Order) -> None:
    play.phase = slot
    play.confide(command.state, OrderBegun(command, slot, order))
    failure = order.obstacle(play.world, command) or order.run(play, command)
    take_note(play)
    play.confide(command.state, OrderEnded(failure))


def after_orders(play: Play) -> None:
    hold_court(play)
    contest_twists(play)
    fix_who_is_present(play)
    for part in UPKEEP:
        part(play)
    check_victory(play, play.world.turn)
    pass_regency(play)


def pass_regency(play: Play) -> None:
    world = play.world
    world.turn += 1
    world.regent = next((s for s in world.regent_order() if s != world.regent), world.regent)
    for state in world.states.values():
        if state.appealed:
            world.states[state.id] = replace(state, appealed=0)
    if not world.outcome:
        play.announce(RegencyPassed(world.regent))
        deal_to_the_regent(play)

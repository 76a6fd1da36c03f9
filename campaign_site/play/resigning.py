"""Giving up a state. Callers hold the campaign's lock."""

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.orders.desk import Desk
from campaign_site.turns.between import take_step
from rules.politics.resigning import Resign
from rules.world.ids import StateId


def state_to_resign(desk: Desk) -> StateId:
    if not desk.may_order or desk.command.number > 1 or desk.visit.is_proxy:
        raise RefusedError("Only the player at the head of a state that is in play can resign it.")
    return desk.command.state


def resign(desk: Desk, turn_id: int) -> None:
    state = state_to_resign(desk)
    desk.check_turn(turn_id)
    take_step(desk.visit.sitting, Resign(state))

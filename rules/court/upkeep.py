"""The court's part in a turn's closing. Each does nothing in a campaign with no court."""

from functools import wraps

from rules.court.attachments import plunder, shed_excess
from rules.court.bazaar import close_bazaar
from rules.court.deck import discard, draw
from rules.court.decoys import dispel, dispel_the_impossible, shuffle_in, trample
from rules.court.duels import fight_duels
from rules.court.hosts import roam
from rules.court.items import forfeit
from rules.court.promotions import reward
from rules.court.quarrels import drop_lapsed_quarrels
from rules.court.treasury import gain_any, spend
from rules.court.vendettas import credit, drop_void_vendettas, run_clocks
from rules.field.ground import CantonTaken, lose
from rules.field.marching import Marched
from rules.politics.ledger import Scored, score
from rules.world.households import Household
from rules.world.ids import StateId
from rules.world.play import Part, Play


def at_court(part: Part) -> Part:
    @wraps(part)
    def guarded(play: Play) -> None:
        if play.world.court:
            part(play)

    return guarded


@at_court
def take_note(play: Play) -> None:
    """Draws the court's consequences from what has happened in the field since it last did."""
    news, play.noted = play.dispatches[play.noted :], len(play.dispatches)
    for _, event in news:
        if isinstance(event, Marched):
            trample(play, event.route, event.legion.state)
        elif isinstance(event, CantonTaken):
            credit(play, event.state, event.former, "cantons", event.canton)
    while play.fallen:
        legion, onlookers = play.fallen.pop(0)
        for state in filter(None, onlookers):
            credit(play, state, legion.state, "legions", legion.id)
    while play.victories:
        reward(play, play.victories.pop(0))
    for part in (plunder, shed_excess, dispel_the_impossible, drop_void_vendettas):
        part(play)
    drop_lapsed_quarrels(play)
    for state, household in list(play.court.households.items()):
        if play.world.states[state].out:
            _dissolve(play, state)
        elif household.promotions:
            living = (p for p in household.promotions if p.legion.id in play.world.legions)
            play.court.amend(state, promotions=tuple(living))


def _dissolve(play: Play, state: StateId) -> None:
    household = play.world.household(state)
    spend(play, state, household.treasury, "out")
    for item in household.vault:
        if item.kind == "event":
            discard(play, state, item.entry, "out")
        else:
            forfeit(play, item, "out")
    play.court.households[state] = Household(powers=household.powers, perks=household.perks)


@at_court
def hold_court(play: Play) -> None:
    """Once the turn's orders have run."""
    for part in (close_bazaar, fight_duels, roam, take_note):
        part(play)


@at_court
def pay_bargains(play: Play) -> None:
    """One that is pinned cannot leave, so fights on unpaid."""
    world = play.world
    for legion in world.in_regent_order():
        if legion.bargain and (state := legion.state):
            terms = world.codex.catalogue.legions[legion.bargain]
            solvent = world.household(state).treasury.covers(terms.upkeep)
            if solvent and terms.shame <= max(0, world.states[state].glory):
                spend(play, state, terms.upkeep, "upkeep")
                score(play, Scored(state, "glory", -terms.shame, "bargain"))
            elif not legion.pinned:
                lose(play, legion, "unpaid")


@at_court
def pay_boons(play: Play) -> None:
    world, held = play.world, play.world.strongholds_by_state()
    for state in world.regent_order():
        stipend = income = renown = 0
        for boons in world.boons(state, held[state]):
            stipend += boons.get("stipend", 0)
            income += boons.get("income", 0)
            renown += boons.get("renown", 0)
        gain_any(play, state, stipend, "stipend")
        score(play, Scored(state, "political", income, "relics"))
        score(play, Scored(state, "glory", renown, "renown"))


@at_court
def wind_clocks(play: Play) -> None:
    take_note(play)
    run_clocks(play)
    turn = play.world.turn
    dispel(play, lambda _, decoy: decoy.until <= turn)
    for state, household in list(play.court.households.items()):
        if household.omens or household.visions or household.performed:
            omens = tuple(each for each in household.omens if each.until > turn)
            visions = tuple(each for each in household.visions if each.until > turn)
            play.court.amend(state, omens=omens, visions=visions, performed=())
    shuffle_in(play)


@at_court
def deal_to_the_regent(play: Play) -> None:
    draw(play, play.world.regent, "regent")

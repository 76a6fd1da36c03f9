"""Self-play with a court: what the bots get round to, the audit, and the court's figures."""

from collections import Counter

import pytest
from msgspec.structs import replace

from rules.__main__ import briefings_from, parser
from rules.bots.audit import AuditError, audit
from rules.court.orders import CourtOrder
from rules.kinds import ORDERS
from rules.selfplay import Game, series, tally
from rules.turn import Closing
from rules.world.catalogue.purse import Purse
from rules.world.households import Quarrel
from rules.world.pieces import Item, Outcome
from rules.world.treaties import Vendetta
from tests.rules.court.courts import court, give
from tests.rules.positions import take_step


def test_the_plain_command_carries_out_every_court_order_within_its_twenty_games():
    usual = parser().parse_args(["selfplay", "--briefing", "infernal"])
    build = briefings_from(usual.briefing, usual.states)
    missing = {tag for tag, kind in ORDERS.items() if issubclass(kind, CourtOrder)}
    for game in series(build, [usual.bots], 20, usual.seed, rotate=False):
        if not (missing := missing - set(game.orders)):
            break
    assert not missing


def overrun(world):
    world.treaties = replace(world.treaties, vendettas=(Vendetta("france", "austria", 2, 1, 2),))


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda w: w.court.amend("france", treasury=Purse()), "france's treasury"),
        (lambda w: give(w, "france", "artifact", "rust_bell"), "rust_bell appeared"),
        (lambda w: w.court.amend("france", vault=()), "mother_quill vanished"),
        (lambda w: w.court.amend("france", bids={"flensers": Purse(1)}), "still set aside"),
        (lambda w: setattr(w, "turn", 99), "outlasted its overtime"),
        (overrun, "outlasted its term"),
    ],
)
def test_the_audit_passes_an_honest_closing_and_names_a_fault(tamper, fault):
    before = court()
    before.court.amend("france", vault=(Item("praetor", "mother_quill", "france"),))
    after, dispatches = take_step(before, Closing())
    audit(before, after, dispatches)
    tamper(after)
    with pytest.raises(AuditError, match=f"turn 2: .*{fault}"):
        audit(before, after, dispatches)


def test_the_audit_finds_a_quarrel_that_a_closing_passed_over():
    before = court()
    before.court.quarrels = (Quarrel("demand", "france", "austria", 2, 4),)
    after, dispatches = take_step(before, Closing())
    audit(before, after, dispatches)
    after.court.quarrels = before.court.quarrels
    with pytest.raises(AuditError, match="unanswered"):
        audit(before, after, dispatches)


def test_the_tally_counts_wins_by_perk_and_highest_power_and_the_slots_reached():
    end = court(states="france austria")
    end.court.amend("france", powers={"wrath": 4, "deceit": 1}, perks=("adept",))
    end.court.amend("austria", powers={"wrath": 2, "deceit": 2}, perks=("adept", "warded"))
    end.outcome = Outcome("france", {})
    game = Game(
        dict.fromkeys(end.states, "plain"), end, None, Counter(), {"france": 5, "austria": 4}
    )
    once_in_two, never = {"states": 2, "wins": 1}, {"states": 1, "wins": 0}
    assert tally([game])["court"] == {
        "states": 2,
        "reached_slots": {"4": 2, "5": 1, "6": 0},
        "wins_by_perk": {"adept": once_in_two, "warded": never},
        "wins_by_highest_power": {"deceit": never, "wrath": once_in_two},
    }

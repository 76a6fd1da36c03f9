from typing import get_args

import pytest

from campaign_site.contests.battles import Battle
from campaign_site.contests.choosing import ChoiceForm
from campaign_site.contests.coaching import counsel
from campaign_site.contests.deploying import DeploymentForm
from campaign_site.contests.rounds import Telling, outcome
from campaign_site.contests.skins import FOOTBALL
from campaign_site.contests.tables import RoundTable
from rules.contests.standoff import Attack, Gain, Guess, play_round, start
from rules.contests.standoff.rounds import Cause
from rules.contests.standoff.table import seated
from rules.contests.zones import Brigade, Deployment, Reserve, campaign_army, drill
from rules.dice import Dice
from tests.site.arena.games import ORDINARY

ARMY = campaign_army(values=5, level=1)
NAMES = {"a": "Ann", "b": "Bob", "c": "Cy"}


def sent(army, data):
    """What the form sends once one of its own buttons has filled it in."""
    form = DeploymentForm(army, army, data)
    assert not form.is_valid() and not form.errors
    form = DeploymentForm(army, army, {name: form[name].value() for name in form.fields})
    assert form.is_valid(), form.errors
    return form.deployment


@pytest.mark.parametrize("army", [ARMY, drill.TRAINED])
def test_every_formation_offered_can_be_sent_as_it_is(army):
    offered = DeploymentForm(army, army).formations()
    assert len({sent(army, {"layout": layout}) for _, layout in offered}) == len(offered) == 10


def test_the_coachs_advice_is_what_gets_sent():
    advice = counsel(ARMY, campaign_army(values=20, level=3))
    taken = sent(ARMY, {"layout": advice.layout})
    assert sorted(map(repr, taken.brigades)) == sorted(map(repr, advice.deployment.brigades))


def test_asking_the_coach_keeps_what_was_typed():
    deployment = sent(ARMY, ORDINARY | {"rear0_strength": "3", "coach": "ask"})
    assert deployment.strengths("left", "defend") == [3, 1]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"front1": ""}, "A side deploys 10 players, not 9."),
        ({"front1_strength": "4"}, "A player's strength is at most 3, not 4."),
        ({"front1_strength": "0"}, "A player's strength is from 1"),
        ({"front1_strength": "two"}, "whole number"),
        ({"front1_strength": "9" * 5000}, "whole number"),
        ({"front1": "flee"}, "attacks or defends"),
        (dict.fromkeys(("rear0", "rear1", "rear3"), "attack"), "At most 4 players may attack"),
        ({f"{cell}_strength": "2" for cell in ORDINARY}, "10 of 8"),
        ({"rear1": "", "rear3": "", "front0": "defend", "front4": "defend"}, "the defence line"),
    ],
)
def test_an_illegal_deployment_is_explained_in_the_skins_words(change, complaint):
    form = DeploymentForm(ARMY, ARMY, ORDINARY | change, skin=FOOTBALL)
    assert complaint in form.non_field_errors()[0]


def test_a_battle_says_who_stopped_whom_and_why_the_rest_got_through():
    attackers = [("left", 2), ("left", 2), ("right", 5), ("front", 1), ("centre", 3), ("rear", 1)]
    near = Deployment(tuple(Brigade(z, "attack", n) for z, n in attackers), Reserve(0, 0))
    far = Deployment((Brigade("right", "defend", 3), Brigade("left", "defend", 4)), Reserve(2, 1))
    battle = Battle(near, far, ("Ann", "Bob"))
    told = [bout.sentence for sector in battle.halves[0].sectors() for bout in sector.bouts]
    assert told[:4] == [
        "An attacker of 2 was stopped by a defender of 3.",
        "An attacker of 2 was stopped by the reserve: 0 uses left.",
        "An attacker of 5 broke through: no defender was strong enough, "
        "and the reserve was too weak.",
        "An attacker of 1 broke through: no defender stood there, "
        "and the reserve had no uses left.",
    ]
    assert battle.halves[0].pips == [True]
    assert battle.verdict == "Ann won by 4 breakthroughs to 0."
    assert Battle(far, near, ("Bob", "Ann"), FOOTBALL).verdict == "Ann won by 4 goals to 0."
    assert Battle(far, far, ("Bob", "Ann")).verdict == "A draw, with 0 breakthroughs each."


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ({"move": "attack 1"}, "Choose whom to attack."),
        ({"move": "attack 3", "target": "b"}, "This seat can attack with 1 to 2 forces, not 3."),
        ({"move": "attack 1", "target": "a"}, "A seat cannot attack itself."),
        ({"move": "guess 0"}, "Only a seat with exactly one force may guess."),
        ({"move": "attack -1"}, "Choose one of the moves offered."),
        ({}, "Choose one of the moves offered."),
    ],
)
def test_an_illegal_choice_is_explained(data, complaint):
    assert ChoiceForm(start(NAMES), "a", NAMES, data).complaint == complaint


@pytest.mark.parametrize(
    ("forces", "ann", "bob", "summary"),
    [
        (2, Gain(), Gain(), "Nobody attacked. You and Ann gained a force."),
        (
            2,
            Attack("b", 2),
            Gain(),
            "Ann overran you, destroying the only defender. You failed to gain.",
        ),
        (2, Attack("b", 1), Gain(), "Ann attacked you and each lost 1. You gained a force."),
        (1, Attack("b", 2), Guess(2), "You foresaw the attack of 2 by Ann. You gained a force."),
        (1, Gain(), Guess(0), "You rightly expected no attack. You and Ann gained a force."),
    ],
)
def test_a_round_in_a_sentence_or_two(forces, ann, bob, summary):
    played = play_round(seated({"a": 2, "b": forces}), {"a": ann, "b": bob})
    assert Telling(played, NAMES, "b").summary == summary


def test_every_round_at_every_table_is_told_in_two_sentences_and_drawn():
    causes = set()
    for game in range(110):
        names = {str(seat): f"Seat {seat}" for seat in range(2 + game % 11)}
        table, dice = start(names), Dice(str(game))
        while not table.over:
            choices = {
                s: dice.pick(f"{table.played}/{s}", table.choices(s)) for s in table.choosers
            }
            played = play_round(table, choices)
            table = played.after
            causes |= {fact.cause for fact in played.facts}
            assert Telling(played, names, "0").summary.count(".") in (1, 2)
            drawn = RoundTable(table, names, "0", played)
            assert len([*drawn.arrows(), *drawn.cards()]) == len(choices)
        assert ("won" in outcome(table, names)) == (len(table.winners) == 1)
    assert causes == set(get_args(Cause))

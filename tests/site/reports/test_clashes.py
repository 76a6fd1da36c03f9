"""A clash's account must add up to what was fought."""

from types import SimpleNamespace

from campaign_site.reports.clashes import ClashAccount
from rules.contests.clash import Fighter, fight
from rules.contests.effects import Effect
from rules.dice import Dice
from rules.field.battles import ClashFought
from rules.world.pieces import Banner
from tests.rules.court.courts import WORDS
from tests.site.encounters.scenes import text_of
from tests.site.reports.clashes import eventful_clash


def account(ours=(), theirs=()):
    fighters = (
        Fighter(30_000, 2, (0, 6, 0), effects=ours),
        Fighter(30_000, 1, (1, 3, 0), effects=theirs),
    )
    clash = fight(*fighters, Dice("seed"), "x", luck=False, rout=None)
    fought = ClashFought("x", "ulm", Banner("a", "A", None), None, ((), ()), clash)
    return ClashAccount(SimpleNamespace(words=WORDS), fought)


def workings(told, side):
    return [text_of(line.working) for step in told.steps for line in step.sides[side]]


def test_a_plain_clash_takes_one_row_a_round():
    told = account()
    assert [step.heading for step in told.steps] == ["Round 1", "Round 2", "Round 3"]
    assert not (told.wishes or told.length or any(workings(told, 0) + workings(told, 1)))


def test_each_blow_is_worked_out_from_the_values_as_they_then_stood():
    ours = Effect("amplify", 2, "melee", "Claws"), Effect("wane", 1, "melee", "Haste")
    theirs = Effect("resist", 1, "melee", "Hide"), Effect("reflect", 2, "melee", "Thorns")
    told = account(ours, (*theirs, Effect("regenerate", 1, None, "Undying")))
    assert workings(told, 1)[:3] == [
        "6 against 3 + 2 Claws − 1 Hide",
        "Undying",
        "5 against 3 + 2 Claws − 1 Hide",
    ]
    assert workings(told, 0)[:3] == ["1 against 0", "returned by Thorns (2)", "Melee − 1 Haste"]
    for side, lost in enumerate(told.clash.losses):
        assert sum(line.men or 0 for step in told.steps for line in step.sides[side]) == -lost


def test_what_acts_before_the_fighting_is_named():
    ours = Effect("first", 1, "melee", "Ambush"), Effect("lengthen", 1, None, "Relentless")
    theirs = Effect("first", 1, "infernal", "Dread"), Effect("lower", 2, "melee", "Caltrops")
    told = account(ours, theirs)
    dice = told.clash.precedence[0]
    assert told.wishes[0][:2] == ["Melee first: Ambush", f"Die {dice[0]} + level 2"]
    assert told.wishes[1][:2] == ["Infernal first: Dread", f"Die {dice[1]} + level 1"]
    assert text_of(told.length) == "3 + 1 Relentless"
    attacker, defender = told.arms[1][1]
    assert (text_of(*attacker.modifiers), attacker.total) == ("− 2 Caltrops", 4)
    assert not defender.modifiers


def test_the_report_reveals_both_sides_cards(db):
    report = text_of(eventful_clash().austria.read("play:report", 2))
    assert "Cards revealed Whetted Blades Empty Threat" in report
    assert "returned by Thorned (2)" in report

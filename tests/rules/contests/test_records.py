import json
from pathlib import Path

import msgspec
import pytest

from rules.contests.standoff.record import StandoffRecord
from rules.contests.zones.record import ZonesRecord

CASES = Path(__file__).with_name("cases")
GAIN = {"choice": "gain"}


def play(record):
    return msgspec.convert(record, ZonesRecord | StandoffRecord).summary()


def case(name):
    return json.loads((CASES / f"{name}.json").read_text())


def attack(target, forces):
    return {"choice": "attack", "target": target, "forces": forces}


def guess(forces):
    return {"choice": "guess", "forces": forces}


@pytest.mark.parametrize("name", sorted(path.stem for path in CASES.iterdir()))
def test_case(name):
    record = case(name)
    summary = play(record | {"seed": "any text"})
    assert {key: summary[key] for key in record["expect"]} == record["expect"]


def test_a_zones_record_is_free_of_the_campaigns_limits():
    record = case("zones-drill-1")
    for brigade in record["home"]["brigades"]:
        brigade.update(stance="attack", strength=99)
    assert play(record) == {"home": 10, "away": 2}


def test_an_illegal_deployment_is_named_by_its_side():
    record = case("zones-drill-1")
    record["away"]["brigades"].pop()
    with pytest.raises(ValueError, match=r"^away.brigades: a side deploys 10 brigades, not 9$"):
        play(record)


@pytest.mark.parametrize(
    ("rounds", "message"),
    [
        ([{"a": GAIN, "b": GAIN}], "round 1, seat 'c': it has made no choice"),
        ([{"x\ny": GAIN}], "round 1, seat 'x\\ny': there is no such seat"),
        ([{"c": GAIN}], "round 1, seat 'c': a seat with one force can only guess"),
        ([{"c": guess(-1)}], "round 1, seat 'c': a guess is 0 or more"),
        ([{"a": guess(0)}], "round 1, seat 'a': only a seat with exactly one force may guess"),
        ([{"a": attack("a", 1)}], "round 1, seat 'a': a seat cannot attack itself"),
        ([{"a": attack("z", 1)}], "round 1, seat 'a': the target is not at the table"),
        (
            [{"a": attack("b", 0)}],
            "round 1, seat 'a': this seat can attack with 1 to 2 forces, not 0",
        ),
        (
            [{"a": attack("b", 3)}],
            "round 1, seat 'a': this seat can attack with 1 to 2 forces, not 3",
        ),
        (
            [{"a": GAIN, "b": GAIN, "c": guess(0)}, {"a": GAIN}],
            "round 2, seat 'a': a seat may not gain two rounds running",
        ),
        (
            [{"a": attack("c", 1), "b": GAIN, "c": guess(0)}, {"c": guess(0)}],
            "round 2, seat 'c': this seat is out",
        ),
        (
            [{"a": attack("c", 1), "b": GAIN, "c": guess(0)}, {"a": attack("c", 1)}],
            "round 2, seat 'a': the target is out",
        ),
        (
            [{"a": attack("b", 1), "b": attack("a", 1), "c": guess(0)}, {}],
            "round 2: the standoff is over",
        ),
    ],
)
def test_an_illegal_choice_is_named_by_its_round_and_seat(rounds, message):
    with pytest.raises(ValueError) as refusal:
        play({"kind": "standoff", "forces": {"a": 2, "b": 2, "c": 1}, "rounds": rounds})
    assert str(refusal.value) == message


@pytest.mark.parametrize(
    "forces", [{"a": 2}, {"a": 2, "b": 0}, {"a": 2, "b": 1_001}, dict.fromkeys("abcdefghijklmn", 2)]
)
def test_a_table_past_the_limits_is_refused(forces):
    with pytest.raises(msgspec.ValidationError, match=r"\$\.forces"):
        play({"kind": "standoff", "forces": forces})

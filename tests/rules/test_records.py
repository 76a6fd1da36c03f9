import json
from functools import reduce
from operator import getitem
from random import Random

import msgspec
import pytest

from rules.__main__ import main
from rules.record import MOST_BYTES
from tests.rules.random_worlds import random_campaign

MARCH = {"order": "march", "legion": "guard", "path": ["linz"]}
RESIGN = {"step": "resign", "state": "france"}


def turn(*orders):
    return {"step": "turn", "orders": {"france": list(orders)}}


def record(*steps, **changes):
    briefing = {
        "settings": {"luck": False},
        "states": [{"id": "france", "political": 50}, {"id": "austria"}],
        "cantons": [
            {"id": "ulm", "neighbours": ["linz"], "owner": "france", "stronghold": {"value": 2}},
            {"id": "linz", "owner": "austria"},
            {"id": "wien", "neighbours": ["linz"], "owner": "austria", "stronghold": {"value": 1}},
        ],
        "legions": [{"id": "guard", "state": "france", "canton": "ulm", "men": 20_000}],
        "wars": [["france", "austria"]],
    }
    return {"kind": "campaign", "seed": "x", "briefing": briefing | changes, "steps": steps}


@pytest.fixture
def play(tmp_path, capsys):
    """Gives the printed JSON, or the one line of a refusal."""

    def run(content, *options):
        file = tmp_path / "record.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        status = main(["play", str(file), *options])
        out, error = capsys.readouterr()
        if status == 0:
            return json.loads(out)
        assert (status, out, error.count("\n")) == (2, "", 1)
        return error.removeprefix(f"{file}: ")

    return run


def test_the_summary(play):
    assert (
        play(record(turn(MARCH)) | {"about": "A march.", "expect": {}}).items()
        >= {
            "turn": 2,
            "regent": "austria",
            "over": False,
            "winner": None,
            "points": {
                "france": {"military": 0, "political": 52, "glory": 0},
                "austria": {"military": 0, "political": 1, "glory": 0},
            },
            "legions": {"guard": {"canton": "linz", "men": 20_000}},
            "owners": {"ulm": "france", "linz": "france", "wien": "austria"},
            "alliances": [],
            "wars": [["austria", "france"]],
            "engagements": [],
        }.items()
    )


def test_a_byte_order_mark_and_windows_line_ends_change_nothing(play):
    saved = json.dumps(record(turn(MARCH)), indent=1).replace("\n", "\r\n").encode("utf-8-sig")
    assert play(saved) == play(record(turn(MARCH)))


def test_a_states_view_can_be_printed_instead(play):
    assert play(record(), "--as", "austria")["in_sight"] == ["ulm", "linz", "wien"]
    assert "no state 'spain'" in play(record(), "--as", "spain")


def test_an_order_for_a_legion_since_destroyed_is_passed_over(play):
    legions = [
        {"id": "guard", "state": "france", "canton": "ulm", "men": 1},
        {"id": "bandits", "canton": "linz", "men": 1, "melee": 1},
    ]
    assert list(play(record(turn(MARCH), turn(MARCH), legions=legions))["legions"]) == ["bandits"]


@pytest.mark.parametrize(
    ("content", "place", "cause"),
    [
        (record(turn(MARCH | {"legion": "ghosts"})), "steps[0]", "no legion 'ghosts'"),
        (record(turn(None, None, MARCH | {"path": ["oz"]})), "steps[0]", "no canton 'oz'"),
        (record(turn({"order": "declare_war", "target": "oz"})), "steps[0]", "no state 'oz'"),
        (record({"step": "turn", "orders": {"oz": []}}), "steps[0]", "'oz'"),
        (record(turn({"order": "dance"})), "steps[0].orders", "dance"),
        (record(turn(MARCH | {"path": "linz"})), "[0].path", "Expected `array`"),
        (record(turn(MARCH | {"froced": True})), "steps[0].orders", "froced"),
        (record({"step": "report", "canton": "ulm", "winner": "draw"}), "steps[0]", "engagement"),
        (record(RESIGN, turn()), "steps[1]", "over"),
        (record(settings={"clear_lead": 0}), "settings.clear_lead", ">= 1"),
        (record(settings={"slots": 7}), "settings.slots", "<= 6"),
        (record(states=[]), "briefing.states", "at least one"),
        (record(states=[{"id": "france"}] * 2), "briefing.states", "used twice"),
        (record(wars=[["france", "o\nz"]]), "wars[0]", "no state"),
        (record(alliances=[["france", "austria"]]), "wars[0]", "already in alliances"),
        (record(cantons=[{"id": "ulm", "neighbours": ["oz"]}]), "cantons[0]", "no canton 'oz'"),
        (
            record(legions=[{"id": x, "canton": "ulm", "men": 1} for x in "ab"]),
            "legions[1]",
            "holds",
        ),
        (b'{"kind": "campaign",}', "byte 20", "trailing comma"),
        (b'{"seed": "\xff"}', "position 10", "utf-8"),
    ],
)
def test_an_unplayable_file_gets_one_line_with_the_place_and_the_cause(play, content, place, cause):
    line = play(content)
    assert place in line
    assert cause in line


def test_a_missing_deep_or_huge_file_is_refused(play, tmp_path, capsys):
    assert main(["play", str(tmp_path / "absent.json")]) == 2
    assert "No such file" in capsys.readouterr().err
    assert "nested" in play(b'{"kind": "campaign", "about": ' + b"[" * 100_000)
    assert "MB at most" in play(b" " * (MOST_BYTES + 1))


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def test_a_damaged_record_is_played_or_refused_and_never_crashes(play):
    rng = Random(0)
    junk = [None, "", "\ud800", "c1", "s0", "l0", 0, -1, 10**30, 1.5, True, [], {}]
    results = set()
    for seed in range(20):
        text = msgspec.json.encode(random_campaign(seed)[0])
        for _ in range(15):
            damaged = json.loads(text)
            *path, key = rng.choice(list(places(damaged)))
            reduce(getitem, path, damaged)[key] = rng.choice(junk)
            results.add(type(play(damaged)))
    assert results == {dict, str}

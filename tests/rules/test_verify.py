import gzip
import json

import msgspec
import pytest

from rules.__main__ import main
from rules.briefings import SHIPPED
from rules.codec import encode
from rules.dice import seed_hash
from rules.record import read_record
from rules.seals import digest
from rules.steps import RULES_VERSION
from rules.verify import Finding, verify
from rules.world.opening import open_world
from rules.world.pieces import State
from rules.world.position import World
from tests.rules.finishing import FOLDER, finished_record, shipped, undrawn


@pytest.mark.parametrize("name", SHIPPED)
def test_a_finished_campaign_of_each_briefing_still_replays(name):
    data = gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes())
    verdict = verify(data)
    assert verdict.finding == Finding.CONFIRMED, f"{verdict.message} See tests/rules/finishing.py."
    record = read_record(data)
    assert record.expect.items() <= record.summary().items()


@pytest.fixture(scope="module")
def sealed():
    return encode(finished_record(undrawn(shipped("danube-1809")), "a seed"))


@pytest.fixture
def record(sealed):
    return json.loads(sealed)


@pytest.fixture
def run(tmp_path, capsys):
    def verifying(record, *options, encoding="utf-8"):
        file = tmp_path / "record.json"
        file.write_text(json.dumps(record, indent=1, sort_keys=True), encoding)
        status = main(["verify", str(file), *options])
        return status, "".join(capsys.readouterr())

    return verifying


def test_a_true_record_is_confirmed_however_it_was_saved(record, run):
    status, said = run(record, "--hash", seed_hash("a seed").upper(), encoding="utf-8-sig")
    assert status == 0
    assert f"All {len(record['steps'])} steps give their recorded results" in said


def test_another_seed_is_caught_even_with_a_hash_to_match(record, run):
    record["seed"] = "a luckier seed"
    assert run(record)[0] == 4
    record["seed_hash"] = seed_hash(record["seed"])
    assert run(record, "--hash", seed_hash("a seed"))[0] == 4
    assert run(record)[0] == 1


@pytest.mark.parametrize(
    "change",
    [
        {"step": "turn"},
        {"step": "award", "state": "atlantis", "glory": 1, "reason": ""},
        {"step": "no_such_step"},
    ],
)
def test_the_first_step_that_differs_is_named(record, run, change):
    record["steps"][2] = record["steps"][4] = change
    status, said = run(record)
    assert status == 1
    assert said.startswith("Differs: steps[2], in turn 3,")


def test_a_changed_briefing_is_named(record, run):
    record["briefing"]["legions"][0]["men"] += 1
    assert run(record) == (1, "Differs: the briefing does not give the recorded result.\n")


def test_a_record_cut_short_is_not_confirmed(record, run):
    record["steps"].pop()
    assert run(record)[0] == 1
    record["seals"].pop()
    status, said = run(record)
    assert (status, "before the campaign's end" in said) == (1, True)


@pytest.mark.parametrize("change", [{"step": "turn"}, {"step": "of_a_later_version"}])
def test_a_step_made_under_other_rules_is_never_called_tampering(record, run, change):
    record["steps"][2] = change
    record["seals"][3]["rules"] = RULES_VERSION + 1
    status, said = run(record)
    assert status == 3
    assert said.startswith("Other rules: steps[2], in turn 3, was made under rules version")


def test_other_rules_that_gave_the_same_results_are_confirmed_and_mentioned(record, run):
    record["seals"][1]["rules"] = record["seals"][2]["rules"] = RULES_VERSION - 1
    status, said = run(record)
    assert (status, "Other rules made 2 of them" in said) == (0, True)


def test_a_record_with_no_seals_cannot_be_verified(record, run):
    del record["seals"]
    status, said = run(record)
    assert (status, "`seals`" in said) == (2, True)


def test_a_defaulted_field_added_later_changes_no_digest():
    class LaterState(State, frozen=True):
        morale: int = 5

    class LaterWorld(World, kw_only=True):
        weather: dict[str, str] = {}

    world = open_world(shipped("danube-1809"))
    later = LaterWorld(**msgspec.structs.asdict(world.copy()))
    later.states = {k: LaterState(**msgspec.structs.asdict(s)) for k, s in world.states.items()}
    assert digest(later, []) == digest(world, [])
    later.weather["ulm"] = "snow"
    assert digest(later, []) != digest(world, [])

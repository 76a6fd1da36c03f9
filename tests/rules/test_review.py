import msgspec
import pytest

from rules.briefings import SHIPPED
from rules.briefings.review import MOST_ISLANDS, Finding, is_sound, review
from rules.world.briefing import Briefing

ROAD = "abcdef"


def road(cantons=None, **changes):
    """Red holds a to c and Blue d to f, each with a stronghold at its end and one legion."""
    plans = {
        key: {
            "id": key,
            "neighbours": list(ROAD[place + 1 : place + 2]),
            "at": [place, 0],
            "owner": "red" if place < 3 else "blue",
            "stronghold": {"value": 1} if key in "af" else None,
        }
        for place, key in enumerate(ROAD)
    }
    for key, change in (cantons or {}).items():
        plans[key] = plans.get(key, {"id": key}) | change
    briefing = {"states": states(), "cantons": list(plans.values()), "legions": legions("b", "e")}
    return msgspec.convert(briefing | changes, Briefing)


def states(**red):
    return [{"id": "red"} | red, {"id": "blue", "colour": "#0000ff"}]


def legions(*cantons):
    return [
        {"id": f"{state}s", "state": state, "canton": canton, "men": 5_000}
        for state, canton in zip(("red", "blue"), cantons, strict=False)
    ]


BOTH = ("red", "blue")
ERRORS = [
    (road({"x": {"at": [4, 9]}}), Finding("unreachable", cantons=("x",), crossing=("x", "e"))),
    (
        road({"c": {"terrain": "impassable"}}),
        Finding("unreachable", cantons=("a", "b"), crossing=("b", "d")),
    ),
    (road(states=[*states(), {"id": "green"}]), Finding("destitute", ("green",))),
    (road(legions=legions("b", "")), Finding("unplaced", legions=("blues",))),
    (
        road({"x": {"terrain": "impassable", "neighbours": ["a"]}}, legions=legions("x", "e")),
        Finding("stranded", (), ("x",), ("reds",)),
    ),
    (road(alliances=[BOTH], wars=[BOTH[::-1]]), Finding("two_treaties", BOTH)),
    (road(alliances=[BOTH], never_allied=[BOTH]), Finding("forbidden_allies", BOTH)),
    (road(theme="lunar"), Finding("no_such_rules")),
    (
        road({"a": {"neighbours": ["b", "z"]}}),
        Finding("contradiction", detail="cantons[0].neighbours: there is no canton 'z'"),
    ),
]
WARNINGS = [
    (road(legions=legions("b")), Finding("no_legions", ("blue",))),
    (road(states=states(commands=["N", "S"])), Finding("idle_command", ("red",), detail="S")),
    (road(legions=legions("e", "d")), Finding("unsupplied", ("red",), ("e",), ("reds",))),
    (
        road(legions=legions("d", "e"), closed=[BOTH]),
        Finding("trespassing", ("red",), ("d",), ("reds",)),
    ),
    (road(settings={"declarations": False}), Finding("no_fighting")),
    (road(states=states(colour="#0000FF")), Finding("same_colour", BOTH)),
    (road(states=states(name="Blue")), Finding("same_name", BOTH)),
    (road({"f": {"terrain": "impassable"}}), Finding("barred_stronghold", cantons=("f",))),
    (
        road({key: {"stronghold": None} for key in "af"}, settings={"supply": False}),
        Finding("no_strongholds"),
    ),
]


@pytest.mark.parametrize(("briefing", "finding"), ERRORS, ids=[f.fault for _, f in ERRORS])
def test_an_error_is_named_and_bars_the_start(briefing, finding):
    assert review(briefing) == [finding]
    assert not is_sound(briefing)


@pytest.mark.parametrize(("briefing", "finding"), WARNINGS, ids=[f.fault for _, f in WARNINGS])
def test_a_warning_is_named_and_does_not(briefing, finding):
    assert review(briefing) == [finding]
    assert is_sound(briefing)


@pytest.mark.parametrize("shipped", SHIPPED.values(), ids=list(SHIPPED))
def test_nothing_is_wrong_with_a_shipped_briefing(shipped):
    assert review(shipped.build(shipped.states[-1], "seed")) == []


def test_an_empty_briefing_lacks_states_and_a_map():
    assert review(Briefing((), ())) == [Finding("too_few_states"), Finding("no_map")]


def test_past_a_point_the_islands_are_named_together():
    findings = review(road({f"x{n}": {} for n in range(100)}))
    assert [len(finding.cantons) for finding in findings] == [1] * MOST_ISLANDS + [80]

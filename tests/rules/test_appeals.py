import pytest
from msgspec.structs import replace

from rules.codec import decode_step, encode
from rules.politics.appeals import Appeal, CountVotes, LodgeAppeal, RuleOnAppeal, verdict_of
from rules.politics.ledger import Scored
from rules.world.play import IllegalStepError, witnessed
from tests.rules.positions import after, board, position, take_step, wait

APPEAL = Appeal(
    "b", "ulm", ("france", "prussia"), ("austria",), 1_000, "france", "prussia", 3, "A charge"
)
AGREED = CountVotes(APPEAL, {"austria": True})


@pytest.mark.parametrize(
    ("dead", "votes", "verdict"),
    [
        (1_000, {"austria": True, "prussia": True}, "granted"),
        (1_000, {"austria": True}, "granted"),
        (999, {"austria": True, "prussia": True}, "too_few_died"),
        (1_000, {"austria": True, "prussia": False}, "not_unanimous"),
        (1_000, {"prussia": True}, "no_opponent"),
        (1_000, {}, "no_opponent"),
    ],
)
def test_the_table_decides(dead, votes, verdict):
    appeal = replace(APPEAL, dead=dead)
    assert verdict_of(appeal, votes) == verdict
    glory = board(after(position(), CountVotes(appeal, votes)), "glory")
    assert glory == [0, 0, 0, 3 if verdict == "granted" else 0]


def test_a_state_gains_at_most_five_a_turn():
    world = after(position(), AGREED, AGREED)
    assert board(world, "glory")[3] == 5
    assert [event.verdict for _, event in take_step(world, AGREED)[1]] == ["at_limit"]
    assert board(after(wait(world, 1), AGREED), "glory")[3] == 8


def test_the_umpire_has_no_limit_and_the_ledger_has_the_cause():
    step = decode_step(encode(RuleOnAppeal(replace(APPEAL, dead=0), 20, "Splendid")))
    entry = witnessed(take_step(position(), step)[1], None)[-1]
    assert entry == Scored("prussia", "glory", 20, "appeal", "france", ("ulm",), "A charge")


@pytest.mark.parametrize(
    "step",
    [
        LodgeAppeal(replace(APPEAL, by="russia")),
        RuleOnAppeal(replace(APPEAL, state="russia"), 1, ""),
        CountVotes(APPEAL, {"austria": True, "russia": True}),
        CountVotes(APPEAL, {"austria": True, "france": True}),
    ],
)
def test_only_those_present_take_part(step):
    with pytest.raises(IllegalStepError):
        take_step(position(), step)

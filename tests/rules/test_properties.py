"""What must hold at every step of any campaign."""

import os
import subprocess
import sys
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rules import apply, view
from rules.codec import decode_dispatches, decode_step, decode_world, encode, view_as_builtins
from rules.dice import Dice
from rules.field.supply import Supply
from rules.politics.ledger import Scored
from rules.record import read_record
from rules.rehearsal import refusal, rehearse
from rules.world.memories import BLANK
from rules.world.pieces import BOARDS, Legion
from rules.world.play import tag_of, witnessed
from tests.rules.random_worlds import random_campaign, random_order

RERUN = """
import sys
from rules.codec import encode, view_as_builtins
from rules.fog import view
from rules.record import read_record
for line in sys.stdin.buffer:
    for world, dispatches in read_record(line).replay():
        views = [view_as_builtins(view(world, state)) for state in world.states]
        sys.stdout.buffer.write(encode([world, dispatches, views]))
"""


@pytest.fixture(scope="module")
def campaigns():
    return [random_campaign(seed) for seed in range(160)]


@pytest.fixture(scope="module")
def moments(campaigns):
    return [moment for _, played in campaigns for moment in played]


def test_the_random_campaigns_reach_the_corners_of_the_rules(moments):
    happened = {tag_of(event) for moment in moments for _, event in moment.dispatches}
    assert happened >= {
        *("clash_fought", "reported", "engagement_called_off", "withdrew", "starved"),
        *("detached", "merged", "peace_signed", "alliance_joined", "alliance_left"),
        *("war_declared", "state_out", "state_resigned", "campaign_locked", "march_halted"),
        *("zones_fought", "round_played", "seat_went_out", "neutrals_held", "twist_fought"),
    }


def test_supply_traced_from_a_legion_agrees_with_supply_spread_from_the_strongholds(moments):
    answers = Counter()
    for world in (moment.after for moment in moments[::5] if moment.after.settings.supply):
        board = world.board
        for state in world.states:
            land = {c for c, owner in world.owners.items() if owner in world.side(state)}
            lines, supply = (
                board.spread(land & board.strongholds.keys(), land),
                Supply(world, state),
            )
            for canton in board.cantons.values():
                fed = not lines.isdisjoint([canton.id, *canton.neighbours])
                assert supply.reaches(canton.id) == fed
                answers[fed, canton.id in land] += 1
    assert len(answers) == 4


def test_the_boards_equal_the_sum_of_the_public_ledger(moments):
    for before, _, after, dispatches in moments:
        ledger = Counter()
        for event in witnessed(dispatches, None):
            if isinstance(event, Scored):
                ledger[event.state, event.board] += event.points
        for state in after.states.values():
            for board in BOARDS:
                change = state.points(board) - before.states[state.id].points(board)
                assert change == ledger[state.id, board]


def test_a_canton_holds_one_legion_at_most(moments):
    for moment in moments:
        world = moment.after
        standing = [legion for legion in map(world.at, world.board.cantons) if legion]
        assert Counter(standing) == Counter(world.legions.values())
        assert all(world.board[legion.canton].terrain != "impassable" for legion in standing)


def test_men_stay_within_full_strength(moments):
    for moment in moments:
        assert all(0 < legion.men <= legion.full for legion in moment.after.legions.values())
        assert all(0 <= troops.men <= troops.full for troops in moment.after.garrisons.values())


def test_a_legion_is_pinned_exactly_while_it_is_in_one_engagement(moments):
    for moment in moments:
        engaged = [legion for each in moment.after.engagements for legion in each.legions]
        assert sorted(engaged) == sorted(x.id for x in moment.after.legions.values() if x.pinned)


def test_a_record_replays_byte_for_byte(campaigns):
    for record, played in campaigns:
        _, *replayed = read_record(msgspec.json.encode(record)).replay()
        assert encode(replayed) == encode([(each.after, each.dispatches) for each in played])


def test_a_rerun_does_not_depend_on_pythons_hash_seed(campaigns):
    records = b"\n".join(msgspec.json.encode(record) for record, _ in campaigns[:30])
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", RERUN],
            input=records,
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        )
        for hash_seed in ("1", "2")
    )
    assert first
    assert first == second


def test_apply_leaves_its_input_alone(campaigns):
    for record, _ in campaigns:
        # Each snapshot is taken before the next step runs.
        taken = [(world, encode(world)) for world, _ in record.replay()]
        assert all(encode(world) == snapshot for world, snapshot in taken)


def test_snapshots_steps_and_events_survive_the_codec(campaigns):
    for record, played in campaigns:
        for before, step, after, dispatches in played:
            assert decode_world(encode(after), after.board) == after
            assert decode_dispatches(encode(dispatches)) == dispatches
            stored = decode_world(encode(before), before.board), decode_step(encode(step))
            assert encode(apply(*stored, Dice(record.seed, before.turn))) == encode(
                (after, dispatches)
            )


def with_secrets_changed(rng, world, state):
    """Another world that the state cannot tell from this one."""
    side, board = world.side(state), world.board
    near = {legion.canton for legion in world.legions.values() if legion.state in side}
    near |= {canton for canton in board.strongholds if world.owners.get(canton) in side}
    for _ in range(2):
        near |= {beyond for canton in near for beyond in board[canton].neighbours}
    hidden = [c for c in board.cantons if c not in near and world.owners.get(c) not in side]
    strangers = [None, *(other for other in world.regent_order() if other not in side)]

    ours = [x for x in world.legions.values() if x.state in side]
    theirs = [
        replace(x, full=x.full + 1, command=2, origins=("secret",))
        for x in world.legions.values()
        if x.state not in side and x.canton not in hidden
    ]
    owners, garrisons = dict(world.owners), dict(world.garrisons)
    for canton in hidden:
        stranger = rng.choice(strangers)
        theirs.append(Legion(id=canton, name="New", state=stranger, canton=canton, men=1, full=1))
        if canton in garrisons:
            garrisons[canton] = replace(garrisons[canton], men=7, melee=7)
        if canton not in board.strongholds:
            owners[canton] = rng.choice(strangers)
    rng.shuffle(theirs)
    return replace(
        world,
        legions={legion.id: legion for legion in theirs + ours},
        owners={canton: owner for canton, owner in reversed(owners.items()) if owner},
        garrisons=garrisons,
        sightings=dict.fromkeys(world.states, BLANK) | {state: world.sightings[state]},
    )


def test_what_a_state_cannot_see_changes_neither_its_view_nor_its_checks(moments):
    rng = Random(0)
    foggy = [m.after for m in moments if m.after.settings.fog and not m.after.outcome]
    for world in foggy:
        state = rng.choice(world.regent_order())
        other = with_secrets_changed(rng, world, state)
        command = rng.choice(world.commands(state))
        orders = [random_order(rng, world, command) for _ in range(3)]
        orders += [random_order(rng, world, rival) for rival in world.all_commands().values()]
        answers = [
            (
                view_as_builtins(known),
                [refusal(known, command, order) for order in orders if order],
                tuple(rehearse(known, command, orders)),
            )
            for known in (view(world, state), view(other, state))
        ]
        assert encode(answers[0]) == encode(answers[1])
    assert len(foggy) > 100

from itertools import combinations, product

import msgspec
import pytest
from msgspec.structs import replace

from rules.contests.duel import IllegalChainError, bot_chain, fight
from rules.contests.duel.record import DuelRecord
from rules.dice import Dice
from rules.record import read_record
from rules.world.catalogue.codex import Codex
from rules.world.pieces import Item
from tests.rules.court.courts import CATALOGUE

CHAMPIONS = {key: Codex(CATALOGUE).champion(Item("praetor", key)) for key in CATALOGUE.praetors}
MASTER = replace(CHAMPIONS["ashtaveth_the_last"], moves=CATALOGUE.moves, gear=())


def duel(ours, theirs, champion=MASTER, seed="seed"):
    return fight((champion, champion), (tuple(ours), tuple(theirs)), Dice(seed), "")


def wins(ours, theirs, champion, seeds):
    return sum(duel(ours, theirs, champion, str(seed)).winner == 0 for seed in seeds)


def answer(champion, chain):
    """A chain made to beat a known one, by changing and swapping moves from a few starts."""

    def lead(ours):
        return sum(
            a - b
            for seed in "ab"
            for a, b in [duel(ours, chain, tough, seed).exchanges[11].hit_points]
        )

    def improved(best):
        for place in range(min(6, len(best) + 1)):
            changed = [(*best[:place], move, *best[place + 1 :]) for move in champion.moves]
            best = max([best, *(c for c in changed if not champion.fault(c))], key=lead)
        for a, b in combinations(range(len(best)), 2):
            swapped = list(best)
            swapped[a], swapped[b] = best[b], best[a]
            best = max(best, tuple(swapped), key=lead)
        return best

    tough = replace(champion, hit_points=1_000)
    starts = chain, *(bot_chain(champion, Dice(str(n)), "") for n in range(2))
    return max(map(improved, starts), key=lambda x: wins(x, chain, champion, range(100, 110)))


@pytest.mark.parametrize("key", CATALOGUE.moves)
def test_every_move_does_what_it_says(key):
    move, blows = CATALOGUE.moves[key], {"high": "cleave", "low": "sweep", "spell": "hex"}
    if move.strikes:
        first, second = duel([key], []).exchanges[:2]
        assert move.damage + move.dice <= first.strokes[0].dealt <= move.damage + 3 * move.dice
        assert second.strokes[1].stunned == move.stuns
    for line, blow in blows.items():
        ours, theirs = duel([key], [blow]).exchanges[0].strokes
        assert theirs.stopped == (line in move.guards)
        assert ours.riposte == (move.riposte if theirs.stopped else 0)
    assert duel(["ward", key], ["sweep"]).exchanges[1].healed == (move.heals, 0)


def test_after_ten_passes_the_less_wounded_wins_and_equals_draw_lots():
    result = duel(["sweep"], ["parry"], replace(MASTER, hit_points=99))
    assert (len(result.exchanges), result.exchanges[-1].hit_points) == (10, (99, 69))
    assert (result.winner, result.lots) == (0, ())
    assert duel(["parry"], ["parry"]).lots


def test_a_chain_is_paid_from_the_pools():
    with pytest.raises(IllegalChainError, match="2 more infernal"):
        duel(["immolate", "immolate"], [])


def test_no_chain_of_a_small_champion_beats_all_others():
    champion = replace(CHAMPIONS["orzabel_the_usher"], attack=2, defence=1, infernal=1, gear=())
    chains = [c for n in range(5) for c in product(champion.moves, repeat=n)]
    chains = [chain for chain in reversed(chains) if not champion.fault(chain)]
    assert len(chains) == 288
    for chain in chains:
        assert any(all(wins(x, chain, champion, [n]) for n in range(8)) for x in chains)


@pytest.mark.parametrize("key", CHAMPIONS)
def test_each_praetors_best_chains_have_an_answer_in_turn(key):
    champion = CHAMPIONS[key]
    chain = bot_chain(champion, Dice(key), "")
    for _ in range(2):
        better = answer(champion, chain)
        assert wins(better, chain, champion, range(30)) > 15
        chain = better


def test_a_record_replays_the_duel():
    record = DuelRecord((MASTER, MASTER), (("sweep",), ("parry",)))
    summary = read_record(msgspec.json.encode(record)).summary()
    assert summary == {"winner": 0, "hit_points": [25, -2], "exchanges": 9}

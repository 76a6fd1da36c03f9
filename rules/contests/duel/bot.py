"""Chains for a champion whose master gives none."""

from rules.contests.duel.champions import Chain, Champion, Move
from rules.dice import Dice

DRAFTS = 4
# A guard meets the blow it was meant for about this often, for each line that it covers.
GUESSED = 0.25
USUAL_BLOW = 4


def random_chain(champion: Champion, dice: Dice, label: str) -> Chain:
    """Any moves in any order, until no more can be paid for."""
    chain: list[str] = []
    while moves := champion.affordable(chain):
        move = dice.pick(f"chain/{label}/{len(chain)}/move", moves)
        chain.insert(dice.between(f"chain/{label}/{len(chain)}/place", 0, len(chain)), move)
    return tuple(chain)


def _worth(champion: Champion, move: Move) -> float:
    blow = move.damage + 2 * move.dice + champion.edge(move.strikes) if move.strikes else 0
    guard = GUESSED * len(move.guards) * (USUAL_BLOW + move.riposte)
    return (1 - GUESSED) * (blow + USUAL_BLOW / 2 * move.stuns) + guard + move.heals / 2


def bot_chain(champion: Champion, dice: Dice, label: str) -> Chain:
    """The most promising of a few random chains: strong, and not to be foreseen."""
    drafts = [random_chain(champion, dice, f"{label}/{draft}") for draft in range(DRAFTS)]
    return max(drafts, key=lambda chain: sum(_worth(champion, champion.moves[m]) for m in chain))

"""Seeded matches between bots and their sparring partners, for the tests and the benchmark."""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

from rules.contests.standoff import LAST_ROUND, Gain, Guess, play_round, start
from rules.contests.zones import BRIGADES, ZONES, Brigade, bot_deployment, fault, fight
from rules.dice import Dice


class Tally(NamedTuple):
    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, outcomes):
        count = Counter(outcomes)
        return cls(count[1], count[0], count[-1])

    @property
    def share(self):
        """Of the decided games."""
        return self.won / (self.won + self.lost)

    def __str__(self):
        return f"{self.won}-{self.drawn}-{self.lost} ({self.share:.1%})"


@cache
def every_line_up():
    """Every legal deployment of brigades at strength 1."""
    groups = [(a, d) for a, d in product(range(4), repeat=2) if a + d <= 3]
    line_ups = (
        tuple(
            brigade
            for zone, (attackers, defenders) in zip(ZONES, zones, strict=True)
            for brigade in [Brigade(zone, "attack")] * attackers
            + [Brigade(zone, "defend")] * defenders
        )
        for zones in product(groups, repeat=len(ZONES))
        if sum(map(sum, zones)) == BRIGADES
    )
    return [brigades for brigades in line_ups if not fault(brigades)]


@cache
def _line_ups_within(most_attackers):
    return [each for each in every_line_up() if sum(b.attacks for b in each) <= most_attackers]


def random_deployment(army, enemy, dice, label):
    """Any legal line-up, with each of the army's points given to any brigade that has room."""
    line_up = dice.pick(label, _line_ups_within(army.most_attackers))
    strengths = [1] * BRIGADES
    for point in range(army.points):
        if room := [n for n in range(BRIGADES) if strengths[n] < army.most_strength]:
            strengths[dice.pick(f"{label}/{point}", room)] += 1
    return army.deploy(
        Brigade(b.zone, b.stance, s) for b, s in zip(line_up, strengths, strict=True)
    )


def fixed(deployment):
    return lambda *_: deployment


def scouted(army, games):
    """The bot's deployments on seeds that `battles` never uses."""
    return [bot_deployment(army, army, Dice(f"scouted {n}"), "bot") for n in range(games)]


def battles(player, army, opponent, enemy, games):
    def battle(dice):
        result = fight(player(army, enemy, dice, "home"), opponent(enemy, army, dice, "away"))
        return {"home": 1, None: 0, "away": -1}[result.winner]

    return Tally.of(battle(Dice(f"battle {n}")) for n in range(games))


def uniform(standoff, seat, dice, label):
    return dice.pick(label, standoff.choices(seat))


def _always(gains, attack, guess):
    def policy(standoff, seat, dice, label):
        choices = standoff.choices(seat)
        if isinstance(choices[0], Guess):
            return choices[guess]
        if gains and Gain() in choices:
            return Gain()
        return [choice for choice in choices if choice != Gain()][attack]

    return policy


FIXED_POLICIES = {
    "all-in": _always(gains=False, attack=-1, guess=-1),
    "one force": _always(gains=False, attack=0, guess=1),
    "gain, then all-in": _always(gains=True, attack=-1, guess=0),
    "gain, then one force": _always(gains=True, attack=0, guess=0),
}


def best_response(respond, standoff, seat, dice, label):
    sides = (*standoff.rivals(seat), standoff.seat(seat))
    position = tuple((side.forces, side.trained and side.forces > 1) for side in sides)
    return standoff.choices(seat)[respond(position, LAST_ROUND - standoff.played)[3]]


def rounds(players, dice):
    """Each round of a standoff among these seats' policies."""
    standoff = start(players)
    while not standoff.over:
        choices = {
            seat: players[seat](standoff, seat, dice, f"{standoff.played}/{seat}")
            for seat in standoff.choosers
        }
        yield (played := play_round(standoff, choices))
        standoff = played.after


def _winners(player, others, seats, game):
    """The player's seat, which changes with each game, and who won."""
    seat = str(game % seats)
    players = {str(n): others for n in range(seats)} | {seat: player}
    *_, last = rounds(players, Dice(f"standoff {game}"))
    return seat, last.after.winners


def duels(player, opponent, games):
    results = (_winners(player, opponent, 2, game) for game in range(games))
    return Tally.of(0 if len(won) == 2 else 1 if seat in won else -1 for seat, won in results)


def table_share(player, others, seats, games):
    """The player's share of the wins, a tie being split."""
    results = (_winners(player, others, seats, game) for game in range(games))
    return sum((seat in won) / len(won) for seat, won in results) / games

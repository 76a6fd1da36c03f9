"""Solves the two-seat standoff. Run as a module, it rewrites the bot's book."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from rules.contests.standoff import LAST_ROUND, Gain, Seat, Standoff, bot, play_round
from tests.rules.contests.solving.matrix import solve

# A side is (forces, trained), and a position is the bot's side and its rival's.
SIDES = [(1, False), *((n, t) for n in range(2, bot.BOOK_FORCES + 1) for t in (False, True))]
# A later win is worth less, or the bot would put off a sure one until the rounds ran out.
PATIENCE = 0.999
# How often the rival is taken to choose blindly, so that the bot fights on when it should lose.
SLIPS = 0.03
OPENING = ((2, False), (2, False))
ENDINGS = {("bot",): "won", ("rival",): "lost", ("bot", "rival"): "tied"}


def seats(position):
    return Seat("bot", *position[0]), Seat("rival", *position[1])


def size(choice):
    return 0 if choice == Gain() else choice.forces


@cache
def moves(position):
    """The sizes the bot may choose, and what each leads to against each choice of its rival."""
    table = Standoff(seats(position), "bot")

    def outcome(mine, theirs):
        after = play_round(table, {"bot": mine, "rival": theirs}).after
        if after.over:
            return ENDINGS[after.winners]
        return tuple((seat.forces, seat.trained and seat.forces > 1) for seat in after.seats)

    mine, theirs = table.choices("bot"), table.choices("rival")
    return [size(m) for m in mine], [[outcome(m, t) for t in theirs] for m in mine]


@cache
def solved(position, rounds):
    """What the position is worth to the bot, and its mix, with so many rounds left."""
    values = np.array([[_value(after, rounds - 1) for after in row] for row in moves(position)[1]])
    return solve(PATIENCE * ((1 - SLIPS) * values + SLIPS * values.mean(axis=1, keepdims=True)))


def _value(position, rounds):
    if isinstance(position, str) or rounds == 0:
        return {"won": 1, "lost": -1}.get(position, 0)
    return solved(tuple((min(n, bot.BOOK_FORCES), t) for n, t in position), rounds)[0]


def book_entry(position):
    sizes, _ = moves(position)
    weights = dict(zip(sizes, solved(position, LAST_ROUND)[1], strict=True))
    return [round(1_000 * weights.get(n, 0)) for n in range(sizes[-1] + 1)]


def against_uniform():
    """The bot's exact share of decided games against uniform legal choices."""

    @cache
    def chances(position, rounds):
        if isinstance(position, str) or rounds == 0:
            return np.array([position == "won", position == "lost"], dtype=float)
        return sum(
            odds * chances(after, rounds - 1) / len(row)
            for odds, row in _bot_moves(position)
            for after in row
        )

    wins, losses = chances(OPENING, LAST_ROUND)
    return wins / (wins + losses)


def _bot_moves(position):
    mix = bot.mix(*seats(position))
    rows = dict(zip(*moves(position), strict=True))
    return [(weight / sum(mix), rows[n]) for n, weight in enumerate(mix) if weight]


def best_response(share):
    """The rival's policy that gains most by a win worth 1 - share and a loss that costs share.

    It gives (gain, chance of a win, chance of a loss, index of the choice) for a position and
    the rounds left. The gain is above 0 only if it wins over `share` of decided games.
    """

    @cache
    def respond(position, rounds):
        if isinstance(position, str) or rounds == 0:
            return {"lost": (1 - share, 1, 0, None), "won": (-share, 0, 1, None)}.get(
                position, (0, 0, 0, None)
            )
        replies = sum(
            odds * np.array([respond(after, rounds - 1)[:3] for after in row])
            for odds, row in _bot_moves(position)
        )
        best = replies[:, 0].argmax()
        return (*replies[best], best)

    return respond


def worst_case():
    """The greatest share of decided games that any policy wins from the bot, and that policy."""
    share = 0
    while True:
        respond = best_response(share)
        gain, wins, losses, _ = respond(OPENING, LAST_ROUND)
        if gain < 1e-9:
            return share, respond
        share = wins / (wins + losses)


if __name__ == "__main__":
    positions = [(mine, theirs) for mine in SIDES for theirs in SIDES]
    lines = (f'"{bot.position(*seats(p))}": {json.dumps(book_entry(p))}' for p in positions)
    Path(bot.__file__).with_name("book.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")

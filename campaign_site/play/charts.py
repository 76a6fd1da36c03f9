"""A board's points over time, as the coordinates of a line chart."""

from math import ceil, floor, log10
from typing import NamedTuple

from campaign_site.cantons.liveries import Livery

WIDTH, HEIGHT = 280, 150
# How far an emblem stands from the end of its line, and from the next emblem.
LEADER, EMBLEM = 12, 16
# Of a line. A long campaign's leave out turns, which would lie too close to tell apart.
MOST_STRETCHES = 50
DASHES = ("none", "7 3", "2 3", "9 3 2 3", "13 4", "4 4")


class Line(NamedTuple):
    livery: Livery
    dash: str
    points: str
    # From its end to its emblem.
    leader: str
    # The emblem's corner.
    x: int
    y: int


class LineChart(NamedTuple):
    lines: list[Line]
    # Each a position and its label.
    levels: list[tuple[int, int]]
    turns: list[tuple[int, int]]


def _tidy_step(span: int, most: int) -> int:
    """The least of 1, 2, 5, 10, 20 … that covers the span in at most so many steps."""
    power = 10 ** max(0, floor(log10(max(1, span) / most)))
    return next(int(power * m) for m in (1, 2, 5, 10) if power * m * most >= span)


def _spread(heights: list[int]) -> list[int]:
    """Heights for the emblems, in the order of the lines' ends, so that none hides another."""
    gap = min(EMBLEM, HEIGHT // max(1, len(heights) - 1))
    spread, above = list(heights), -gap
    for rank, line in enumerate(sorted(range(len(heights)), key=heights.__getitem__)):
        lowest = HEIGHT - gap * (len(heights) - 1 - rank)
        spread[line] = above = min(max(heights[line], above + gap), lowest)
    return spread


def charted(last: int) -> list[int]:
    """The turns that a line passes through, where the opening is 0."""
    return [*range(0, last, ceil(max(1, last) / MOST_STRETCHES)), last]


def line_chart(turns: list[int], series: list[tuple[Livery, list[int]]]) -> LineChart:
    """Each series has a total for each of the turns."""
    values = [value for _, totals in series for value in totals]
    step = _tidy_step(max(values) - min(values), 4)
    low = floor(min(values) / step) * step
    high = max(low + step, ceil(max(values) / step) * step)
    last = max(1, turns[-1])

    def across(turn: int) -> int:
        return round(turn * WIDTH / last)

    def down(value: int) -> int:
        return round((high - value) * HEIGHT / (high - low))

    lines, xs = [], list(map(across, turns))
    ends = _spread([down(totals[-1]) for _, totals in series])
    for (livery, totals), end in zip(series, ends, strict=True):
        points = [f"{x},{down(total)}" for x, total in zip(xs, totals, strict=True)]
        dash, x = DASHES[livery.hatch % len(DASHES)], xs[-1] + LEADER
        leader = f"M{points[-1]} {x},{end}"
        lines.append(Line(livery, dash, " ".join(points), leader, x - 2, end - EMBLEM // 2))
    return LineChart(
        lines,
        [(down(level), level) for level in range(low, high + 1, step)],
        [(across(turn), turn) for turn in range(0, last + 1, _tidy_step(last, 6))],
    )

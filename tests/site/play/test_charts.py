from itertools import pairwise

import pytest

from campaign_site.cantons.liveries import NEUTRAL
from campaign_site.play.charts import EMBLEM, HEIGHT, MOST_STRETCHES, charted, line_chart


@pytest.mark.parametrize("totals", [[0, 0, 0, 0], [40, 39, 1, 0], [7, 90, 88, 89, 90, -3]])
def test_lines_that_end_together_keep_their_emblems_apart_and_in_order(totals):
    lines = line_chart([0, 1], [(NEUTRAL, [0, total]) for total in totals]).lines
    placed = sorted(
        (line.y + EMBLEM // 2, total) for line, total in zip(lines, totals, strict=True)
    )
    for (upper, more), (lower, less) in pairwise(placed):
        assert 0 <= upper <= lower - EMBLEM <= HEIGHT - EMBLEM
        assert more >= less


@pytest.mark.parametrize("last", [0, 1, 50, 51, 199, 10_000])
def test_a_line_runs_from_the_opening_to_the_last_turn_in_few_stretches(last):
    turns = charted(last)
    assert (turns[0], turns[-1]) == (0, last)
    assert turns == sorted(set(turns))
    assert min(last, MOST_STRETCHES // 2) < len(turns) <= MOST_STRETCHES + 1

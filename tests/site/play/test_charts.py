from itertools import pairwise

import pytest

from campaign_site.cantons.liveries import NEUTRAL
from campaign_site.play.charts import EMBLEM, HEIGHT, line_chart


@pytest.mark.parametrize("totals", [[0, 0, 0, 0], [40, 39, 1, 0], [7, 90, 88, 89, 90, -3]])
def test_lines_that_end_together_keep_their_emblems_apart_and_in_order(totals):
    lines = line_chart([(NEUTRAL, [0, total]) for total in totals]).lines
    placed = sorted((line.emblem[1], total) for line, total in zip(lines, totals, strict=True))
    for (upper, more), (lower, less) in pairwise(placed):
        assert 0 <= upper <= lower - EMBLEM <= HEIGHT - EMBLEM
        assert more >= less

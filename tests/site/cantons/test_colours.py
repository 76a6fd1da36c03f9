"""The states of a shipped briefing can be told apart by those who lack one kind of cone."""

from itertools import combinations
from math import dist

import pytest

from campaign_site.cantons.liveries import liveries
from rules.briefings import SHIPPED

# On linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity.
SIGHTS = {
    "trichromacy": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
# Ottosson's Oklab, in which black and white lie 1 apart.
TO_CONES = ((0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.6300))
TO_OKLAB = ((0.2105, 0.7936, -0.0041), (1.9780, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087))


def times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def seen(colour, sight):
    channels = [each / 255 for each in bytes.fromhex(colour[1:])]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    shown = [min(1, max(0, c)) for c in times(SIGHTS[sight], linear)]
    return times(TO_OKLAB, [c ** (1 / 3) for c in times(TO_CONES, shown)])


@pytest.mark.parametrize("name", SHIPPED)
def test_no_two_states_share_an_emblem_a_hatch_or_nearly_a_colour(name):
    worn = liveries(SHIPPED[name].build(SHIPPED[name].states[-1], "").states).values()
    least = 0.10 if len(worn) <= 8 else 0.06
    for one, other in combinations(worn, 2):
        assert one.emblem != other.emblem and one.hatch != other.hatch
        for sight in SIGHTS:
            apart = dist(seen(one.colour, sight), seen(other.colour, sight))
            assert apart >= least, (one.name, other.name, sight)

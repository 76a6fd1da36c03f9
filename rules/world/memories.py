"""What a state remembers of the cantons out of its sight.

Late in a campaign the states' memories are most of a snapshot, and a page needs only one. So a
world holds each as JSON, to be read when it is wanted.
"""

from msgspec import Raw, json

from rules.world.ids import CantonId
from rules.world.pieces import Sighting

Memory = dict[CantonId, Sighting]

recall = json.Decoder(Memory).decode


def memorised(memory: Memory) -> Raw:
    return Raw(json.encode(memory))


BLANK = memorised({})

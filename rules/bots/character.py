"""How well a bot plays, and what it likes."""

from typing import NamedTuple
from zlib import crc32

from rules.world.ids import StateId
from rules.world.position import View


class Skill(NamedTuple):
    # How far, up to 1, the standings rather than habit decide which boards it plays for.
    focus: float
    # The share by which it may misjudge an order's worth.
    whim: float
    # How many times it fights a clash in its head. Once is without luck.
    trials: int
    # How likely it thinks an enemy is to strike where one could.
    wariness: float
    # How many legions it is content to lead for each order slot, before it merges them.
    span: float
    # What a legion is worth, for each point of its strength and each turn it could yet serve.
    thrift: float
    # For how many turns it expects to keep a stronghold that it leaves unguarded.
    tenure: float
    # What a declaration of war must bring, over and above its risks.
    scruple: float
    # Whether it may start wars and make or leave alliances.
    sovereign: bool = True


_PLAIN = Skill(
    focus=0.4, whim=0.5, trials=1, wariness=0.2, span=1.5, thrift=0.5, tenure=8, scruple=20
)
SKILLS = {
    "plain": _PLAIN,
    "strong": Skill(
        focus=0.7, whim=0.05, trials=6, wariness=0.35, span=0.75, thrift=0.8, tenure=3, scruple=0
    ),
    "caretaker": _PLAIN._replace(wariness=0.5, thrift=1, sovereign=False),
}


class Temperament(NamedTuple):
    """Each leaning multiplies what it names."""

    battle: float = 1
    conquest: float = 1
    caution: float = 1
    loyalty: float = 1


TEMPERAMENTS = (
    Temperament(battle=1.25, caution=0.8),  # the warlord
    Temperament(conquest=1.2, loyalty=0.7),  # the conqueror
    Temperament(battle=0.9, loyalty=1.5),  # the statesman
    Temperament(caution=1.3),  # the castellan
)


def temperament_of(view: View, state: StateId) -> Temperament:
    """Dealt round the table, from a place that the map decides."""
    first = crc32(" ".join(view.board.strongholds).encode())
    return TEMPERAMENTS[(first + list(view.states).index(state)) % len(TEMPERAMENTS)]

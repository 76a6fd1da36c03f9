"""Where brigades stand on the drawn field of three lines by five files."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign_site.contests.skins import BATTLE, Skin
from rules.contests.zones import (
    BRIGADES,
    LINES,
    ZONES,
    Army,
    Brigade,
    Cell,
    Deployment,
    Formation,
    Zone,
    place,
)

Layout = dict[Cell, Brigade]

# In reading order, with the enemy at the top.
CELLS = tuple(Cell(line, file) for line in reversed(LINES) for file in range(5))
_FILES = {1: (2,), 2: (1, 3), 3: (1, 2, 3), 4: (0, 1, 3, 4), 5: (0, 1, 2, 3, 4)}
_FIRST_ATTACKERS = 4


def name_of(cell: Cell) -> str:
    return f"{cell.line}{cell.file}"


def layout_of(deployment: Deployment) -> Layout:
    return dict(zip(place(deployment.brigades), deployment.brigades, strict=True))


def drawn_up(army: Army, formation: Formation) -> Layout:
    """A legal start with no points spent: the foremost attack, and are the strongest."""
    cells = [cell for cell in CELLS if cell.file in _FILES[getattr(formation, cell.line)]]
    strengths = sorted(army.strengths or (1,) * BRIGADES, reverse=True)
    attackers = min(army.most_attackers, _FIRST_ATTACKERS)
    return {
        cell: Brigade(cell.zone, "attack" if rank < attackers else "defend", strength)
        for rank, (cell, strength) in enumerate(zip(cells, strengths, strict=True))
    }


def written(layout: Layout) -> str:
    """As a button's value: "front1:attack:3 rear0:defend:1"."""
    return " ".join(f"{name_of(cell)}:{b.stance}:{b.strength}" for cell, b in layout.items())


@dataclass(frozen=True)
class LineUp:
    """One side's deployment, to look at. The `far` side is drawn as its enemy faces it."""

    deployment: Deployment
    skin: Skin = BATTLE
    far: bool = False

    def zones(self) -> Iterator[tuple[Zone, str, list[Brigade]]]:
        for zone in ZONES:
            brigades = [brigade for brigade in self.deployment.brigades if brigade.zone == zone]
            yield zone, self.skin.zones[zone], brigades

    @property
    def reserve(self) -> str:
        return self.skin.describe(self.deployment.reserve)

"""Worked examples and tables, each got by running the rule that it shows."""

from typing import Any, NamedTuple

from campaign_site.cantons.drawing.pieces import FORT
from campaign_site.cantons.liveries import NEUTRAL
from campaign_site.contests.skins import BATTLE
from campaign_site.court.wares import ware
from rules.contests.clash import Clash, Fighter, fight
from rules.contests.effects import ARMS
from rules.contests.zones import Army, campaign_army
from rules.court.items import room_at
from rules.dice import Dice
from rules.world.catalogue.codex import Codex, Words
from rules.world.catalogue.entries import POWERS, TOP_LEVEL
from rules.world.settings import Settings

ATTACKER = Fighter(men=20_000, level=1, values=(2, 7, 3))
DEFENDER = Fighter(men=12_000, level=1, values=(3, 4, 2))
# The sum of a legion's values, and its level.
ZONE_LEGIONS = ((8, 1), (15, 3), (22, 4), (30, 6))
LEVELS_SHOWN = 12


class Comparison(NamedTuple):
    arm: str
    ours: int
    theirs: int


class Examples:
    skin, fort, neutral = BATTLE, FORT, NEUTRAL

    def __init__(self, settings: Settings, words: Words, codex: Codex | None) -> None:
        self._settings, self._words, self._codex = settings, words, codex

    @property
    def _court(self) -> Codex:
        assert self._codex
        return self._codex

    def clash(self) -> Clash:
        return fight(ATTACKER, DEFENDER, Dice(""), "", luck=False, rout=self._settings.rout)

    def comparisons(self) -> list[Comparison]:
        names = (self._words[arm] for arm in ARMS)
        return list(map(Comparison, names, ATTACKER.values, DEFENDER.values))

    def armies(self) -> list[tuple[int, int, Army, Army]]:
        """Each without a praetor, and with one."""
        tuning = self._settings.zones
        return [
            (*legion, campaign_army(*legion, False, tuning), campaign_army(*legion, True, tuning))
            for legion in ZONE_LEGIONS
        ]

    def rooms(self) -> list[tuple[int, int]]:
        """Each number of attachments, with the lowest level that may bear so many."""
        return sorted({room_at(level): level for level in range(LEVELS_SHOWN, 0, -1)}.items())

    def avatar_costs(self) -> list[tuple[int, int]]:
        catalogue = self._court.catalogue
        levels = range(1, catalogue.customs.avatar_level + 1)
        return [(level, catalogue.avatar_cost({POWERS[0]: level}, ())) for level in levels]

    def powers(self) -> list[tuple[Any, list[list[str]]]]:
        """Each power, and what each of its levels opens."""
        codex, levels = self._court, range(1, TOP_LEVEL + 1)
        return [
            (power, [codex.opens(key, level, self._words) for level in levels])
            for key, power in codex.catalogue.powers.items()
        ]

    def tables(self) -> dict[str, list[tuple[Any, Any]]]:
        """The catalogue, by the topic that lists each table: every entry, and it in print."""
        codex = self._court
        return {
            f"all-{name}": [(entry, ware(codex, self._words, key)) for key, entry in table.items()]
            for name, table in codex.catalogue.tables.items()
        }

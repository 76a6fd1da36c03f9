"""Reading a theme's catalogue, and checking any catalogue."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

import msgspec

from rules.world.catalogue.entries import Catalogue, Customs, Spell
from rules.world.theme import themes

# The fields that hold ids, each named after the table that it points into.
REFERENCES = ("abilities", "moves", "perks")


@cache
def catalogue_of(theme: str) -> Catalogue:
    folder = files("rules.world").joinpath("themes", themes()[theme].catalogue)
    parts = sorted(folder.iterdir(), key=lambda file: file.name)
    tables = msgspec.toml.decode(b"\n".join(part.read_bytes() for part in parts))
    catalogue = msgspec.convert({"customs": {}} | tables, Catalogue)
    for place, cause in flaws(catalogue):
        raise ValueError(f"{folder.name}: {place}: {cause}")
    return catalogue


def flaws(catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    """Each place where a catalogue contradicts itself, with the cause."""
    tables = catalogue.tables
    used = Counter(key for table in tables.values() for key in table)
    for name, table in tables.items():
        for key, entry in table.items():
            if used[key] > 1:
                yield f"{name}.{key}", "another table has this id too"
            wanted = [(field, x) for field in REFERENCES for x in getattr(entry, field, ())]
            if isinstance(entry, Spell):
                wanted += [("strangers", each.troops) for each in entry.workings if each.troops]
            for field, other in wanted:
                if other not in tables[field]:
                    yield f"{name}.{key}", f"there is no {other!r} among the {field}"
    yield from _in_the_customs(catalogue.customs)
    for key, preset in catalogue.presets.items():
        known = all(perk in catalogue.perks for perk in preset.perks)
        budget = catalogue.customs.avatar_points
        if known and catalogue.avatar_cost(preset.powers, preset.perks) > budget:
            yield f"presets.{key}", f"it costs more than {budget} points"


def _in_the_customs(customs: Customs) -> Iterator[tuple[str, str]]:
    ranges = (
        ("least_tribute", "most_tribute"),
        ("least_wager", "most_wager"),
        ("shortest_term", "longest_term"),
    )
    for low, high in ranges:
        if getattr(customs, low) > getattr(customs, high):
            yield f"customs.{low}", f"it is more than {high}"

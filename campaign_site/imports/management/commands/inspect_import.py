import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaign_site.imports.forces import muster
from campaign_site.imports.limits import MOST_GEOJSON_BYTES, UnreadableError
from campaign_site.imports.regions import read_regions
from campaign_site.imports.sheets import read_table


class Command(BaseCommand):
    help = "Print as JSON what the import preview would guess from a spreadsheet or GeoJSON file."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened:
                data = opened.read(MOST_GEOJSON_BYTES + 1)
            is_map = file.suffix.lower() in (".geojson", ".json") or data.lstrip()[:1] == b"{"
            guess, notes = _cantons(data) if is_map else _legions(data)
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}.") from None
        except UnreadableError as error:
            raise CommandError(error) from None
        self.stdout.write(json.dumps(guess, indent=2, ensure_ascii=sys.stdout.encoding != "utf-8"))
        for note in notes:
            self.stderr.write(note, str)


def _legions(data: bytes) -> tuple[object, list[str]]:
    found = muster(read_table(data))
    legions = [{"state": f.state, "name": f.name, "men": f.men} for f in found.forces]
    return {"legions": legions}, list(found.notes)


def _cantons(data: bytes) -> tuple[object, list[str]]:
    found = read_regions(data)
    names = {canton.id: canton.name for canton in found.cantons}
    cantons = [
        {"name": canton.name, "neighbours": sorted(names[id] for id in canton.neighbours)}
        for canton in found.cantons
    ]
    islands = [", ".join(names[id] for id in island.cantons) for island in found.islands]
    return {"cantons": cantons}, [*found.notes, *(f"An island: {group}." for group in islands)]

"""The preview of an upload's regions."""

from html import escape

import msgspec

from campaign_site.editor.outline import OutlinedCanton
from campaign_site.imports.regions import Regions


class _Outlined(Regions, frozen=True):
    cantons: tuple[OutlinedCanton, ...]


def _path(shape: msgspec.Raw) -> str:
    """Rings in JSON are a path but for their punctuation, so no number need be read."""
    return str(shape, "ascii").replace("]],[[", "ZM").replace("],[", " ").strip("[]")


def traced(decoded: bytes | memoryview) -> tuple[Regions, bytes]:
    """The regions with their shapes undecoded, and an SVG path for each."""
    found = msgspec.json.decode(decoded, type=_Outlined)
    marks = {key: ' class="island"' for island in found.islands for key in island.cantons}
    paths = [
        f'<path d="M{_path(c.shape)}Z"{marks.get(c.id, "")}><title>{escape(c.name)}</title></path>'
        for c in found.cantons
        if c.shape
    ]
    return found, "".join(paths).encode()

"""A chart as SVG: one terrain file for everyone, and a small drawing of each view."""

from collections.abc import Mapping

from django.utils.safestring import SafeString

from campaign_site.cantons.charts import Chart
from campaign_site.cantons.drawing.geometry import escape
from campaign_site.cantons.drawing.marks import Arrow, Marks, marks_on
from campaign_site.cantons.drawing.pieces import Pieces
from campaign_site.cantons.drawing.realms import fog, realms
from campaign_site.cantons.drawing.sprite import sprite_url, symbols
from campaign_site.cantons.liveries import Livery
from rules.world.ids import StateId
from rules.world.position import View

__all__ = ["Arrow", "Marks", "draw_layers", "draw_map", "draw_marks", "marked", "terrain_svg"]

NO_MARKS = Marks()
XMLNS = 'xmlns="http://www.w3.org/2000/svg"'


def terrain_svg(chart: Chart) -> str:
    """The file that drawings refer to. It never changes and holds no secret."""
    return f"<svg {XMLNS}><defs>{chart.plate.definitions}</defs></svg>"


def draw_map(
    chart: Chart,
    view: View,
    liveries: Mapping[StateId, Livery],
    *,
    terrain_url: str,
    picture_url: str = "",
    marks: Marks = NO_MARKS,
) -> SafeString:
    """The inline map of one view. With no `terrain_url` it needs no file but the stylesheet."""
    layers = draw_layers(chart, view, liveries, terrain_url, picture_url)
    return marked(layers, draw_marks(chart, liveries, marks))


def draw_layers(
    chart: Chart, view: View, liveries: Mapping[StateId, Livery], terrain_url: str, picture_url: str
) -> tuple[str, ...]:
    """All of a map but its marks. Unjoined, the parts that every view shares are held once.

    It is a stack of four drawings: the ground, the cantons to tap and light up, names and
    strongholds, and forces and marks. A tap changes the second and the last, which are cheap to
    paint, and the browser keeps its pictures of the others.
    """
    plate, url = chart.plate, escape(terrain_url)
    sheet = plate.sheet
    under, over, lettering, targets = plate.layers(url)
    washes, frontiers = realms(plate, view, liveries, url)
    pieces = Pieces(plate, view, liveries, sprite_url() if url else "")
    box = 'viewBox="{} {} {} {}"'.format(*sheet.box)
    layer = f'<svg class="map" {box} data-detail="{plate.detail}">'
    return (
        f'<div class="map-layers" id="map" role="img" aria-label="The map on turn {view.turn}" '
        f'data-chart="{chart.id[:16]}">{layer}',
        "" if url else f"<defs>{plate.definitions}{symbols()}</defs>",
        f'<g class="scene">{under}',
        f'<image href="{escape(picture_url)}" width="{sheet.width}" height="{sheet.height}" '
        'preserveAspectRatio="none"/>'
        if picture_url and chart.atlas.picture
        else "",
        f"{washes}{over}{frontiers}{fog(plate, view, url)}</g></svg>",
        *(f'<svg class="cantons" {box}>', targets, "</svg>"),
        *(f'{layer}<g class="scene">', lettering, f"</g>{pieces.strongholds()}</svg>"),
        layer + pieces.forces(),
    )


def marked(layers: tuple[str, ...], marks: SafeString) -> SafeString:
    # Over the pieces, or a counter would hide the arrow between two neighbours.
    return SafeString("".join((*layers, f'<g id="marks">{marks}</g></svg></div>')))


def draw_marks(chart: Chart, liveries: Mapping[StateId, Livery], marks: Marks) -> SafeString:
    """The content of the map's `<g id="marks">`."""
    return SafeString(marks_on(chart.plate, liveries, marks))

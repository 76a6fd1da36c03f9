"""Who owns what, and the fog over the rest."""

from collections import defaultdict
from collections.abc import Mapping

from campaign_site.cantons.drawing.plate import Plate
from campaign_site.cantons.liveries import HATCHES, Livery
from rules.world.ids import CantonId, StateId
from rules.world.position import View

MIST = (
    '<pattern id="map-mist" width="84" height="56" patternUnits="userSpaceOnUse">'
    '<path class="mist" d="M4 10q7-5 14 0t14 0 14 0M16 18q7-5 14 0t14 0'
    'M38 38q7-5 14 0t14 0 14 0M44 46q7-5 14 0t14 0"/></pattern>'
)


def realms(
    plate: Plate, view: View, liveries: Mapping[StateId, Livery], url: str
) -> tuple[str, str]:
    """Each state's land in its colour and hatch, and then its frontiers."""
    owners = {canton: owner for canton in plate.ids if (owner := view.supposed_owner(canton))}
    lands: defaultdict[StateId, list[CantonId]] = defaultdict(list)
    for canton, owner in owners.items():
        lands[owner].append(canton)
    washes, lines = [], []
    order = plate.sheet.board.order
    for seat, (state, cantons) in enumerate(lands.items()):
        ribbons = []
        for canton in cantons:
            for beyond, line, ribbon in plate.borders[canton]:
                if (other := owners.get(beyond)) != state:
                    ribbons.append(ribbon)
                    if other is None or order[canton] < order[beyond]:
                        lines.append(line)
        washes.append(_wash(seat, liveries[state], plate.shapes(cantons, url), "".join(ribbons)))
    return "".join(washes), f'<path class="frontier" d="{"".join(lines)}"/>'


def _wash(seat: int, livery: Livery, shapes: str, ribbon: str) -> str:
    stroke, angle = HATCHES[livery.hatch]
    return (
        f'<pattern id="map-hatch{seat}" width="12" height="12" patternUnits="userSpaceOnUse" '
        f'patternTransform="rotate({angle})">'
        f'<path class="hatch" stroke="{livery.colour}" d="{stroke}"/></pattern>'
        f'<g class="wash" fill="{livery.colour}"><g id="map-realm{seat}">{shapes}</g></g>'
        f'<use href="#map-realm{seat}" fill="url(#map-hatch{seat})"/>'
        f'<path class="ribbon" stroke="{livery.colour}" d="{ribbon}"/>'
    )


def fog(plate: Plate, view: View, url: str) -> str:
    unseen = [canton for canton in plate.ids if canton not in view.in_sight]
    if not unseen:
        return ""
    veil, clearings = plate.shapes(unseen, url), ""
    if not plate.sheet.shapes:
        veil = f"<rect {plate.frame}/>"
        clearings = _clearings(plate, view, plate.shapes(unseen, url))
    mask = ' mask="url(#map-clearings)"' if clearings else ""
    return (
        f'{MIST}{clearings}<g{mask}><g class="fog"><g id="map-fog">{veil}</g></g>'
        '<use href="#map-fog" fill="url(#map-mist)"/></g>'
    )


def _clearings(plate: Plate, view: View, unseen: str) -> str:
    """A map of towns is fogged all over, but for the country round each town in sight."""
    seen = (at for canton, at in plate.sheet.at.items() if canton in view.in_sight)
    discs = "".join(f'<circle cx="{x}" cy="{y}" r="130"/>' for x, y in seen)
    return (
        '<radialGradient id="map-clearing"><stop offset=".5"/><stop offset="1" stop-opacity="0"/>'
        f'</radialGradient><mask id="map-clearings"><rect {plate.frame} fill="#fff"/>'
        f'<g fill="url(#map-clearing)">{discs}</g><g fill="#fff">{unseen}</g></mask>'
    )

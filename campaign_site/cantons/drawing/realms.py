"""Who owns what, and the fog over the rest."""

from collections import defaultdict
from collections.abc import Mapping

from campaign_site.cantons.drawing.plate import Plate
from campaign_site.cantons.liveries import HATCHES, Livery
from rules.world.ids import CantonId, StateId
from rules.world.position import View

CLOUDS = ((110, 50, 110), (300, 90, 120), (150, 160, 140), (340, 215, 80), (90, 250, 90))
MIST = (
    '<radialGradient id="map-cloud"><stop stop-opacity=".5"/><stop offset="1" stop-opacity="0"/>'
    '</radialGradient><pattern id="map-mist" width="420" height="300" '
    'patternUnits="userSpaceOnUse" patternTransform="rotate(-14)"><g fill="url(#map-cloud)">'
    + "".join(f'<ellipse cx="{x}" cy="{y}" rx="{reach}" ry="48"/>' for x, y, reach in CLOUDS)
    + "</g></pattern>"
)


def realms(
    plate: Plate, view: View, liveries: Mapping[StateId, Livery], url: str
) -> tuple[str, str]:
    """Each state's land in its colour and hatch, and then its frontiers."""
    held = [canton for canton, seen in view.sightings.items() if seen.owner]
    known = view.board.in_map_order({*view.owners, *held})
    owners = {canton: owner for canton in known if (owner := view.supposed_owner(canton))}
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
        f'patternTransform="rotate({angle}) scale(2)">'
        f'<path class="hatch" color="{livery.colour}" d="{stroke}"/></pattern>'
        f'<g class="wash" color="{livery.colour}"><g id="map-realm{seat}">{shapes}</g></g>'
        f'<use href="#map-realm{seat}" fill="url(#map-hatch{seat})"/>'
        f'<path class="ribbon" stroke="{livery.colour}" d="{ribbon}"/>'
    )


def fog(plate: Plate, view: View, url: str) -> str:
    if view.in_sight >= plate.ids.keys():
        return ""
    veil, clearings = plate.all_but(view.in_sight, url), ""
    if not plate.sheet.shapes:
        veil, clearings = f"<rect {plate.frame}/>", _clearings(plate, view, veil)
    mask = ' mask="url(#map-clearings)"' if clearings else ""
    return (
        f'{MIST}{clearings}<g{mask}><g class="fog"><g id="map-fog">{veil}</g></g>'
        f'<use href="#map-fog" fill="url(#map-mist)"/></g>{_dates(plate, view)}'
    )


def _dates(plate: Plate, view: View) -> str:
    """When each remembered owner was last seen. Who holds a stronghold is never old news."""
    at = plate.sheet.at
    dates = "".join(
        '<text class="from-5" x="{}" y="{}">turn {}</text>'.format(*at[canton], seen.turn)
        for canton, seen in view.sightings.items()
        if seen.turn and seen.owner and not seen.legion and canton not in view.board.strongholds
    )
    return f'<g class="dates">{dates}</g>'


def _clearings(plate: Plate, view: View, unseen: str) -> str:
    """A map of towns is fogged all over, but for the country round each town in sight."""
    seen = (at for canton, at in plate.sheet.at.items() if canton in view.in_sight)
    discs = "".join(f'<circle cx="{x}" cy="{y}" r="130"/>' for x, y in seen)
    return (
        '<radialGradient id="map-clearing"><stop offset=".5"/><stop offset="1" stop-opacity="0"/>'
        f'</radialGradient><mask id="map-clearings"><rect {plate.frame} fill="#fff"/>'
        f'<g fill="url(#map-clearing)">{discs}</g><g fill="#fff">{unseen}</g></mask>'
    )

"""Strongholds, legions and engagements. Each is drawn in pixels round its canton's point."""

from collections.abc import Mapping
from functools import lru_cache

from campaign_site.cantons.drawing.geometry import escape
from campaign_site.cantons.drawing.plate import Plate
from campaign_site.cantons.liveries import NEUTRAL, Livery
from rules.world.ids import CantonId, StateId
from rules.world.pieces import Legion
from rules.world.position import View
from rules.world.twists import Twist

# A square with a bastion at each corner.
FORT = "M-11-11l7 1 1 2h6l1-2 7-1-1 7-2 1v6l2 1 1 7-7-1-1-2h-6l-1 2-7 1 1-7 2-1v-6l-2-1z"


@lru_cache(maxsize=1_000)
def thousands(men: int) -> str:
    """Men in four characters or fewer, rounded down: 850, 2.5k, 24k, 1.2m."""
    for unit, size in (("m", 1_000_000), ("k", 1_000)):
        if men >= size:
            tenths = men * 10 // size
            return f"{tenths / 10:g}{unit}" if tenths < 100 else f"{men // size}{unit}"
    return str(men)


def battle_badge(plate: Plate, canton: CantonId, title: str) -> str:
    return (
        f'<g class="battle" transform="{plate.places[canton]}"><title>{title}</title>'
        '<g class="glyph"><circle cx="-32" cy="-14" r="12"/>'
        '<use href="#map-swords" x="-32" y="-14"/></g></g>'
    )


class Pieces:
    def __init__(
        self, plate: Plate, view: View, liveries: Mapping[StateId, Livery], icons: str
    ) -> None:
        self.plate, self.view, self.icons = plate, view, icons
        self.liveries: dict[StateId | None, Livery] = {None: NEUTRAL}
        self.liveries.update((state, liveries[state]) for state in view.states)
        self.seats = {state: seat for seat, state in enumerate(self.liveries)}
        self.names = {state: escape(livery.name) for state, livery in self.liveries.items()}
        self.inks = {state: livery.ink for state, livery in self.liveries.items()}

    def strongholds(self) -> str:
        forts = "".join(map(self._stronghold, self.plate.sheet.board.strongholds))
        return f'<g class="pieces">{self._definitions()}{forts}</g>'

    def forces(self) -> str:
        plate, view = self.plate, self.view
        order = plate.sheet.board.order
        remembered = ((seen.legion, seen.turn) for seen in view.sightings.values() if seen.legion)
        fought = sorted(view.engagements, key=lambda each: order[each.canton])
        parts = [
            *(self._sighting(legion, turn) for legion, turn in remembered),
            *map(self._legion, sorted(view.legions.values(), key=lambda x: order[x.canton])),
            *(
                battle_badge(plate, e.canton, f"Engagement at {plate.names[e.canton]}")
                for e in fought
            ),
            *map(self._twist, view.twists.values()),
        ]
        return f'<g class="pieces">{"".join(parts)}</g>'

    def _definitions(self) -> str:
        counters = "".join(
            f'<g id="map-counter{self.seats[state]}">'
            f'<rect x="-23" y="-11" width="46" height="22" rx="{3 if state else 11}" '
            f'fill="{livery.colour}"/><use href="{self.icons}#{livery.emblem}" x="-20" y="-8" '
            f'width="16" height="16" fill="{livery.ink}" stroke="none"/></g>'
            for state, livery in self.liveries.items()
        )
        return (
            f'<defs>{counters}<path id="map-fort" d="{FORT}"/><use id="map-swords" '
            f'href="{self.icons}#battle" x="-8" y="-8" width="16" height="16"/></defs>'
        )

    def _stronghold(self, canton: CantonId) -> str:
        plate, view = self.plate, self.view
        owner, sighting = view.owners.get(canton), view.sightings.get(canton)
        garrison = sighting.garrison if sighting else view.garrisons.get(canton)
        title, glyph = _fort(
            view.board.strongholds[canton],
            self.liveries[owner] if owner else None,
            garrison.men if garrison else 0,
            sighting.turn if sighting else None,
        )
        return (
            f'<g class="stronghold" transform="{plate.places[canton]}" '
            f'data-at="{plate.ids[canton]}"><title>{plate.names[canton]}{title}</title>{glyph}</g>'
        )

    def _twist(self, twist: Twist) -> str:
        """Everyone knows of it, whether or not its neutrals are in sight."""
        plate, canton = self.plate, twist.canton
        title = f"{escape(twist.title)}: {twist.prize:,} Glory at {plate.names[canton]}"
        return (
            f'<g class="prize" transform="{plate.places[canton]}" data-at="{plate.ids[canton]}">'
            f'<title>{title}</title><g class="glyph"><circle cx="30" cy="-15" r="12"/>'
            f'<use href="{self.icons}#glory" x="21" y="-24" width="18" height="18"/></g></g>'
        )

    def _legion(self, legion: Legion) -> str:
        own = " own" if legion.state and legion.state == self.view.state else ""
        look, note = (" pinned", ", pinned in an engagement") if legion.pinned else ("", "")
        return (
            f'<g class="legion{own}{look}" data-legion="{escape(legion.id)}" '
            f'data-canton="{self.plate.ids[legion.canton]}" '
            + self._counter(
                legion, note, '<rect class="grip" x="-26" y="-14" width="52" height="28" rx="6"/>'
            )
        )

    def _sighting(self, legion: Legion, turn: int) -> str:
        date = f'<text class="date" y="-15">{f"turn {turn}" if turn else "at the start"}</text>'
        return f'<g class="sighting" data-at="{self.plate.ids[legion.canton]}" ' + self._counter(
            legion, f" {_when(turn)}", date
        )

    def _counter(self, legion: Legion, note: str, extra: str) -> str:
        plate, state, canton = self.plate, legion.state, legion.canton
        # A stronghold or a town keeps its point, and the legion stands above it.
        raised = canton in plate.sheet.board.strongholds or canton not in plate.sheet.shapes
        return (
            f'transform="{plate.places[canton]}"><title>{escape(legion.name)} '
            f"({self.names[state]}), {legion.men:,} men at {plate.names[canton]}{note}</title>"
            f'<g class="glyph{" raised" if raised else ""}">{extra}'
            f'<use href="#map-counter{self.seats[state]}"/>'
            f'<text x="9" y="4" fill="{self.inks[state]}">{thousands(legion.men)}</text></g></g>'
        )


@lru_cache(maxsize=2_000)
def _fort(value: int, holder: Livery | None, men: int, seen: int | None) -> tuple[str, str]:
    """What follows a stronghold's name, and its glyph. Most on a map are alike."""
    title = f", worth {value} a turn, held by {escape(holder.name) if holder else 'no one'}"
    livery, tag = holder or NEUTRAL, ""
    if men:
        title += f". Garrison of {men:,}" + ("" if seen is None else f" {_when(seen)}")
        look = "garrison" if seen is None else "garrison old"
        tag = f'<text class="{look}" x="13" y="4">{thousands(men)}</text>'
    return title, (
        f'<g class="glyph"><use href="#map-fort" fill="{livery.colour}"/>'
        f'<text y="4" fill="{livery.ink}">{value}</text>{tag}</g>'
    )


def _when(turn: int) -> str:
    return f"when last seen, on turn {turn}" if turn else "at the start"

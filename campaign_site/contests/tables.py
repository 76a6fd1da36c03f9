"""A standoff's seats drawn round a table, with the last round's attacks as arrows."""

from cmath import pi, rect
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from django.utils.text import Truncator

from rules.contests.standoff import Attack, Gain, Round, Standoff

# In the drawing's units, as complex numbers from the middle of the table.
RADIUS = 138
SEAT_RADIUS = 21
NAME_LENGTH = 12


@dataclass(frozen=True)
class RoundTable:
    """`chosen` are the seats that have chosen in the open round. What they chose stays outside."""

    standoff: Standoff
    names: Mapping[str, str]
    reader: str | None = None
    last: Round | None = None
    chosen: Collection[str] = ()

    @cached_property
    def _places(self) -> dict[str, complex]:
        """Clockwise, with the reader at the foot."""
        seats = list(self.standoff.forces)
        foot = seats.index(self.reader) if self.reader in seats else 0
        step = 2 * pi / len(seats)
        return {seat: rect(RADIUS, pi / 2 + (n - foot) * step) for n, seat in enumerate(seats)}

    def seats(self) -> Iterator[dict[str, object]]:
        standoff = self.standoff
        for seat in standoff.seats:
            place = self._places[seat.id]
            yield {
                "id": seat.id,
                "name": self.names[seat.id],
                "short_name": Truncator(self.names[seat.id]).chars(NAME_LENGTH),
                "forces": seat.forces,
                "at": _point(place),
                "name_y": -SEAT_RADIUS - 6 if place.imag < -1 else SEAT_RADIUS + 13,
                "name_x": round(place.real / 16),
                "is_reader": seat.id == self.reader,
                "leads": seat.id == standoff.leader and not standoff.over,
                "won": seat.id in standoff.winners,
                "has_chosen": seat.id in self.chosen,
                "trained": seat.trained and seat.forces > 1 and not standoff.over,
            }

    def arrows(self) -> Iterator[dict[str, object]]:
        if not self.last:
            return
        crowded_out = {fact.seat for fact in self.last.facts if fact.cause == "crowded_out"}
        for seat, choice in self.last.choices.items():
            if isinstance(choice, Attack):
                shape = _arrow(self._places[seat], self._places[choice.target])
                yield shape | {"forces": choice.forces, "counted": seat not in crowded_out}

    def cards(self) -> Iterator[dict[str, str]]:
        """The last round's gains and guesses, laid before their seats."""
        for seat, choice in self.last.choices.items() if self.last else ():
            if not isinstance(choice, Attack):
                text = "gain" if isinstance(choice, Gain) else f"{choice.forces}?"
                yield {"at": _point(self._places[seat] * 0.66), "text": text}


def _arrow(start: complex, end: complex) -> dict[str, object]:
    """It bows towards the middle, so that even one between neighbours lies on the table."""
    # It leaves a seat by one side and arrives by the other, so that two opposed both show.
    tail, tip = start * rect(0.82, -0.09), end * rect(0.81, 0.09)
    bend = (tail + tip) / 4
    ahead = (tip - bend) / abs(tip - bend)
    neck, aside = tip - ahead * 10, ahead * 6j
    along = 0.2
    return {
        "shaft": f"M{_point(tail)}Q{_point(bend)} {_point(neck)}",
        "head": " ".join(map(_point, (tip, neck + aside, neck - aside))),
        "at": _point((1 - along) ** 2 * tail + 2 * along * (1 - along) * bend + along**2 * neck),
    }


def _point(place: complex) -> str:
    return f"{place.real:.0f},{place.imag:.0f}"

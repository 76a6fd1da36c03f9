"""What is drawn over a map for the moment: arrows, battles and cantons to look at."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import atan2, degrees
from typing import Literal

from msgspec import Struct

from campaign_site.cantons.drawing.geometry import Dot, escape, towards
from campaign_site.cantons.drawing.pieces import battle_badge
from campaign_site.cantons.drawing.plate import Plate
from campaign_site.cantons.liveries import NEUTRAL, Livery
from rules.world.ids import CantonId, StateId

ArrowStyle = Literal["order", "forced", "doubtful", "done", "halted", "seen"]

HEAD = "M5 0l-17 9 4-9-4-9z"
HEADS = {"forced": HEAD + "m-11 0l-17 9 4-9-4-9z", "halted": "M-3-10h6v20h-6z"}


class Arrow(Struct, frozen=True):
    state: StateId | None
    # From the canton where it starts.
    cantons: Sequence[CantonId]
    label: str = ""
    style: ArrowStyle = "order"


class Marks(Struct, frozen=True):
    arrows: Sequence[Arrow] = ()
    battles: Sequence[CantonId] = ()
    spots: Sequence[CantonId] = ()


def marks_on(plate: Plate, liveries: Mapping[StateId, Livery], marks: Marks) -> str:
    spots = (
        f'<g transform="{plate.places[canton]}"><circle class="spot glyph" r="34"/></g>'
        for canton in marks.spots
    )
    arrows = (
        _arrow(plate, liveries[arrow.state] if arrow.state else NEUTRAL, arrow)
        for arrow in marks.arrows
        if len(arrow.cantons) > 1
    )
    battles = (battle_badge(plate, c, f"Battle at {plate.names[c]}") for c in marks.battles)
    return "".join((*spots, *arrows, *battles))


def _arrow(plate: Plate, livery: Livery, arrow: Arrow) -> str:
    strokes = plate.sheet.strokes(arrow.cantons)
    *_, before, goal = last = strokes[-1]
    tail = towards(strokes[0][0], strokes[0][1], 24)
    last[-1] = tip = towards(goal, before, 24)
    strokes[0][0] = tail
    angle = degrees(atan2(goal[1] - before[1], goal[0] - before[0]))
    line = "".join(map(_rounded, strokes))
    label = ""
    if arrow.label:
        x, y = tail
        label = (
            f'<g transform="translate({x} {y})"><g class="glyph slot"><circle r="8"/>'
            f'<text y="4" fill="{livery.ink}">{escape(arrow.label)}</text></g></g>'
        )
    return (
        f'<g class="arrow {arrow.style}" fill="{livery.colour}"><path class="casing" d="{line}"/>'
        f'<path class="shaft" stroke="{livery.colour}" d="{line}"/>'
        f'<g transform="translate({tip[0]} {tip[1]})rotate({angle:.0f})">'
        f'<path class="glyph head" d="{HEADS.get(arrow.style, HEAD)}"/></g>{label}</g>'
    )


def _rounded(line: list[Dot]) -> str:
    bends = (
        "L{} {}Q{} {} {} {}".format(
            *towards(corner, before, 36), *corner, *towards(corner, after, 36)
        )
        for (before, corner), (_, after) in pairwise(pairwise(line))
    )
    return "M{} {}{}L{} {}".format(*line[0], "".join(bends), *line[-1])

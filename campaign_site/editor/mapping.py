"""What the map editor is given, and the changes that it sends back."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from campaign_site.cantons.layout import positions
from campaign_site.cantons.liveries import NEUTRAL, liveries
from campaign_site.editor.changes import by_id, name_of, raised
from campaign_site.editor.models import Draft
from rules.world.atlas import Caption, Length, Link, Scenery
from rules.world.briefing import MOST_CANTONS, MOST_MEN, Briefing, CantonPlan, Name, NewId
from rules.world.ids import CantonId, StateId
from rules.world.opening import board_of

Count = Annotated[int, Meta(ge=1, le=MOST_CANTONS)]
Share = Annotated[float, Meta(ge=-1_000, le=1_000)]
Stamp = Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]


class Grid(Struct, forbid_unknown_fields=True):
    """Only the editor reads this, to adjust a grid later. Its box is in per cent of the canvas."""

    cells: Literal["pointed", "flat", "square"]
    columns: Count
    rows: Count
    inset: bool
    wrap: Literal["none", "sides", "both"]
    left: Share
    top: Share
    width: Share
    height: Share


class Canvas(Struct, forbid_unknown_fields=True):
    width: Length
    height: Length
    wraps: bool = False
    grid: Grid | None = None
    # These belong to the cantons they were drawn for: a new map drops them, and undo restores them.
    scenery: tuple[Scenery, ...] = ()
    captions: tuple[Caption, ...] = ()
    credit: str = ""


FROM_ATLAS = tuple(field for field in Canvas.__struct_fields__ if field != "grid")


class Counter(Struct, forbid_unknown_fields=True):
    """A legion as the map knows it. Of one that exists, only the canton is taken back."""

    id: NewId
    name: Name
    state: StateId | None
    men: Annotated[int, Meta(ge=1, le=MOST_MEN)]
    canton: CantonId


class Patch(Struct, forbid_unknown_fields=True):
    # The stamp that the editor last knew, or none to apply it whatever has changed since.
    base: Stamp | None
    # The stamp to leave, by which a repeated request is known.
    stamp: Stamp
    cantons: list[CantonPlan] = []
    erased: list[CantonId] = []
    legions: list[Counter] = []
    disbanded: list[str] = []
    links: tuple[Link, ...] | None = None
    canvas: Canvas | None = None

    def applied(self, briefing: Briefing) -> Briefing:
        cantons = by_id(briefing.cantons) | by_id(self.cantons)
        legions = by_id(briefing.legions)
        for x in self.legions:
            legion = legions.get(x.id) or raised(x.id, x.name, x.state, x.men)
            legions[x.id] = replace(legion, canton=x.canton)
        atlas = briefing.atlas if self.links is None else replace(briefing.atlas, links=self.links)
        if self.canvas:
            atlas = replace(atlas, **{field: getattr(self.canvas, field) for field in FROM_ATLAS})
        erased, disbanded = set(self.erased), set(self.disbanded)
        return replace(
            briefing,
            cantons=tuple(canton for key, canton in cantons.items() if key not in erased),
            legions=tuple(legion for key, legion in legions.items() if key not in disbanded),
            atlas=atlas,
        )


def explicit(briefing: Briefing) -> Briefing:
    """Every canton with a name, a position and all its neighbours, so that a cut link stays cut."""
    if _is_explicit(briefing):
        return briefing
    board = board_of(briefing.cantons)
    at = positions(briefing, board)
    cantons = tuple(
        replace(c, name=name_of(c), at=at[c.id], neighbours=board[c.id].neighbours)
        for c in briefing.cantons
    )
    return replace(briefing, cantons=cantons)


def _is_explicit(briefing: Briefing) -> bool:
    beside = {canton.id: canton.neighbours for canton in briefing.cantons}
    for canton in briefing.cantons:
        here, around = canton.id, canton.neighbours
        if not (canton.name and canton.at) or len({here, *around}) <= len(around):
            return False
        for near in around:
            if here not in beside[near]:
                return False
    return True


def as_given(draft: Draft) -> bytes:
    """As a script element."""
    # A canton with no position is given one inside its shape.
    is_placed = all(canton.at for canton in draft.outline.cantons)
    briefing = explicit(draft.outline if is_placed else draft.briefing)
    atlas = briefing.atlas
    worn = [*liveries(briefing.states).items(), (None, NEUTRAL)]
    given = msgspec.json.encode(
        {
            "stamp": draft.stamp,
            "liveries": [
                {"id": key, "name": x.name, "colour": x.colour, "emblem": x.emblem, "ink": x.ink}
                for key, x in worn
            ],
            "cantons": briefing.cantons,
            "legions": [
                Counter(x.id, name_of(x), x.state, x.men, x.canton) for x in briefing.legions
            ],
            "links": atlas.links,
            "canvas": Canvas(grid=draft.grid, **{f: getattr(atlas, f) for f in FROM_ATLAS}),
        }
    ).replace(b"<", rb"\u003c")
    return b'<script id="given" type="application/json">%b</script>' % given

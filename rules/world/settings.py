"""What a briefing may set. A campaign keeps its own copy, tuned values included."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.contests.zones import Tuning

Relation = Literal["peace", "closed", "war"]
Method = Literal["clash", "zones", "tabletop"]

Turns = Annotated[int, Meta(ge=0, le=10_000)]
Amount = Annotated[int, Meta(ge=0, le=1_000_000)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    battles: Method = "clash"
    court: bool = False
    declarations: bool = True
    relation: Relation = "peace"
    slots: Annotated[int, Meta(ge=2, le=6)] = 2
    fog: bool = True
    # Everyone starts with a sighting of the opening borders, as on any map of the day.
    charted: bool = False
    supply: bool = True
    luck: bool = True
    rout: Annotated[int, Meta(ge=1, le=100)] | None = None
    deeds: Amount = 0
    table_turns: Turns = 2
    treaty_turns: Turns = 3
    last_turn: Annotated[int, Meta(ge=1, le=10_000)] = 24
    overtime: Turns = 6
    clear_lead: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    muster: Amount = 3_000
    appeal_glory: Amount = 5
    zones: Tuning = Tuning()

    @property
    def final_turn(self) -> int:
        return self.last_turn + self.overtime

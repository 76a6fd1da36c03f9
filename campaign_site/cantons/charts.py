"""Storing a briefing's map, and loading it as a chart."""

from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.db.models import Case, TextField, Value, When
from django.db.models.functions import Cast
from msgspec import json

from campaign_site.cantons import models
from campaign_site.cantons.drawing.plate import Plate
from campaign_site.cantons.drawing.sheet import Sheet
from campaign_site.cantons.layout import positions
from rules.world.atlas import Atlas, Line, Point
from rules.world.board import Board, Canton
from rules.world.briefing import Briefing
from rules.world.opening import board_of

CHARTS_KEPT = 32

_read_neighbours = json.Decoder(tuple[str, ...]).decode

_points: json.Decoder[Point] = json.Decoder(Point)
_shapes = json.Decoder(tuple[Line, ...])


class Chart:
    """A map: the board for the rules, and the geometry, left as JSON until someone draws it."""

    def __init__(self, map_id: str, board: Board, atlas: str, sites: list[tuple[str, str]]) -> None:
        self.id = map_id
        self.board = board
        self.atlas_json = atlas
        # Each canton's `at` and `shape`, in map order.
        self.sites_json = sites

    @cached_property
    def atlas(self) -> Atlas:
        return json.decode(self.atlas_json, type=Atlas)

    @property
    def sites(self) -> list[tuple[Point, tuple[Line, ...]]]:
        return [(_points.decode(at), _shapes.decode(shape)) for at, shape in self.sites_json]

    @cached_property
    def plate(self) -> Plate:
        return Plate(Sheet(self.board, self.atlas, self.sites))


def chart_of(briefing: Briefing) -> Chart:
    """The chart that storing and loading would give, with no database."""
    board = board_of(briefing.cantons)
    atlas = _canonical(briefing.atlas, json.Decoder(Atlas))
    at = positions(briefing, board)
    sites = [
        (_canonical(at[plan.id], _points), _canonical(plan.shape, _shapes))
        for plan in briefing.cantons
    ]
    content = json.encode((board.cantons, atlas, sites))
    return Chart(sha256(content).hexdigest(), board, atlas, sites)


def _canonical(value: object, decoder: json.Decoder[Any]) -> str:
    """JSON that is the same whether a coordinate was given as 1 or 1.0."""
    return json.encode(decoder.decode(json.encode(value))).decode()


def store_map(briefing: Briefing) -> models.Map:
    chart = chart_of(briefing)
    sites = zip(chart.board.cantons.values(), chart.sites_json, strict=True)
    # Whoever loses a race waits on the primary key, and then finds the winner's map whole.
    with transaction.atomic():
        stored, new = models.Map.objects.get_or_create(
            id=chart.id, defaults={"atlas": chart.atlas_json}
        )
        if new:
            models.Canton.objects.bulk_create(
                models.Canton(
                    map=stored,
                    place=place,
                    id=canton.id,
                    name=canton.name,
                    terrain=canton.terrain,
                    neighbours=canton.neighbours,
                    value=canton.value,
                    at=at,
                    shape=shape,
                )
                for place, (canton, (at, shape)) in enumerate(sites)
            )
    return stored


@lru_cache(maxsize=CHARTS_KEPT)
def load_chart(map_id: str) -> Chart:
    """One query, and none the next time. Raises `Map.DoesNotExist` for an unknown id."""
    columns = ("id", "name", "terrain", "value", "at", "shape")
    # As text: Django's reading of JSON would take as long as all the rest.
    neighbours = Cast("cantons__neighbours", TextField())
    # The atlas can be large, so it comes with the first row only.
    atlas_once = Case(When(cantons__place__gt=0, then=Value(None)), default="atlas")
    rows = list(
        models.Map.objects.filter(id=map_id)
        .order_by("cantons__place")
        .values_list(*[f"cantons__{column}" for column in columns], neighbours, atlas_once)
    )
    if not rows:
        raise models.Map.DoesNotExist(map_id)
    cantons, sites = [], []
    for canton, name, terrain, value, at, shape, beside, _ in rows:
        if canton is not None:
            cantons.append(Canton(canton, name, terrain, _read_neighbours(beside), value))
            sites.append((at, shape))
    return Chart(map_id, Board(cantons), rows[0][-1], sites)

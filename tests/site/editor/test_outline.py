"""Pages read a briefing without its shapes, and the map editor is given all that it leaves out."""

import json
import re

import msgspec
import pytest

from campaign_site.editor.outline import outline_of
from campaign_site.editor.tracing import traced
from campaign_site.imports.regions import Island, Regions
from rules.briefings import SHIPPED
from rules.world.atlas import Atlas
from rules.world.briefing import CantonPlan
from tests.site.campaigns import road_briefing

SQUARE = [[[0, 0], [10, 0], [10, 10], [0, 10], [0, 0]]]


@pytest.mark.parametrize("briefing", [road_briefing(), SHIPPED["europe-1805"].build(6, "")])
def test_an_outline_encodes_as_its_briefing(briefing):
    content = msgspec.json.encode(briefing)
    assert msgspec.json.encode(outline_of(content.decode())) == content


@pytest.mark.parametrize(
    "lack",
    [
        {},
        {"name": ""},
        {"at": None},
        {"neighbours": []},
        {"neighbours": ["b", "b"]},
        {"neighbours": ["a", "b"]},
    ],
)
def test_the_map_editor_is_given_what_a_canton_leaves_unsaid(desk, lack):
    whole = [
        {"id": "a", "name": "a", "neighbours": ["b"], "at": [5, 5], "shape": SQUARE},
        {"id": "b", "name": "</script><!--Zürich", "neighbours": ["a"], "at": [50, 5]},
    ]
    draft = desk.draft
    draft.content = json.dumps({"states": [], "cantons": [whole[0] | lack, whole[1]]})
    draft.save()
    given = re.search('<script id="given".*?>(.*?)</script>', desk.get("map").text)
    assert json.loads(given[1])["cantons"] == whole


def test_regions_are_traced_with_their_holes_names_and_islands():
    holed = (((0, 0), (9.5, 0), (9.5, -9), (0, 0)), ((4, -1), (5, -1), (5, -2), (4, -1)))
    cantons = CantonPlan("a", "<Kent>", shape=holed), CantonPlan("b", "Wight", shape=holed[1:])
    found = Regions(cantons, Atlas(), (Island(("b",), ("b", "a")),), "", (), ())
    assert traced(msgspec.json.encode(found))[1].decode() == (
        '<path d="M0,0 9.5,0 9.5,-9 0,0ZM4,-1 5,-1 5,-2 4,-1Z"><title>&lt;Kent&gt;</title></path>'
        '<path d="M4,-1 5,-1 5,-2 4,-1Z" class="island"><title>Wight</title></path>'
    )

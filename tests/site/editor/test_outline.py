"""Pages read a briefing without its shapes, and the map editor is given all that it leaves out."""

import json
import re

import msgspec
import pytest

from campaign_site.editor.outline import outline_of
from rules.briefings import SHIPPED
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

import re
from html import unescape
from urllib.parse import urldefrag, urljoin

import msgspec
import pytest
from django.conf import settings as site
from django.template import Context, Template
from django.urls import reverse
from django.utils.html import strip_tags
from msgspec.structs import replace

from campaign_site.journal.visits import Visit
from campaign_site.rulebook import editions
from campaign_site.rulebook.contents import PLACES, chapters_for
from campaign_site.rulebook.editions import Edition, printed, shipped_edition
from campaign_site.rulebook.figures import fixed_figures
from rules.briefings import SHIPPED
from rules.contests.zones import Tuning
from rules.politics import war
from rules.world.catalogue.codex import Codex
from rules.world.catalogue.entries import Customs
from rules.world.catalogue.loading import catalogue_of
from rules.world.catalogue.purse import Purse
from rules.world.settings import Settings
from tests.site.campaigns import Table, road_briefing

CATALOGUE = catalogue_of("infernal")
FULL = Edition("infernal", Settings(court=True, battles="zones", rout=40), Codex(CATALOGUE))
LINK = re.compile('<a [^>]*href="(.*?)"')
CHAPTERS = site.ROOT / "templates" / "rulebook" / "chapters"


def book(edition, *, catalogue=False):
    """Printed afresh. The catalogue is slow, and few tests need it."""
    chapters = chapters_for(edition.settings).values()
    wanted = (chapter for chapter in chapters if catalogue or chapter.slug != "catalogue")
    return "".join(printed.__wrapped__(edition, chapter) for chapter in wanted)


def plain(html):
    return " ".join(unescape(strip_tags(html)).split())


def with_settings(edition=FULL, **changes):
    return Edition(edition.theme, replace(edition.settings, **changes), edition.codex)


def other(value):
    match value:
        case bool():
            return not value
        case int():
            return value + 1
        case tuple():
            return tuple(map(other, value))
        case dict():
            return {key: other(each) for key, each in value.items()}
        case Purse():
            return value + value
        case _:
            return {"zones": "clash", "peace": "war"}.get(value, "other")


def test_every_setting_and_tuned_value_changes_the_book():
    table, tuning = with_settings(battles="tabletop"), FULL.settings.zones
    before = {FULL: book(FULL), table: book(table)}
    for name, value in msgspec.structs.asdict(FULL.settings).items():
        if name != "zones":
            edition = table if name == "table_turns" else FULL
            assert book(with_settings(edition, **{name: other(value)})) != before[edition], name
    for name in Tuning.__struct_fields__:
        changed = replace(tuning, **{name: other(getattr(tuning, name))})
        assert book(with_settings(zones=changed)) != before[FULL], name
    for name in Customs.__struct_fields__:
        customs = replace(CATALOGUE.customs, **{name: other(getattr(CATALOGUE.customs, name))})
        codex = Codex(replace(CATALOGUE, customs=customs))
        assert book(Edition(FULL.theme, FULL.settings, codex)) != before[FULL], name


def test_a_constant_of_the_rules_changes_the_book(monkeypatch):
    monkeypatch.setattr(war, "DECLARATION", 73)
    assert "You gain 73 for each" in plain(book(FULL))


def test_no_figure_is_typed_and_every_figure_named_exists():
    snippets = (site.ROOT / "templates" / "contests").glob("*_rules.html")
    source = "".join(file.read_text("utf-8") for file in [*CHAPTERS.iterdir(), *snippets])
    assert re.findall(r"\d+", re.sub(r"\{%.*?%}|\{\{.*?}}|</?h\d>", "", source)) == []
    assert set(re.findall(r"\bn\.(\w+)", source)) == set(fixed_figures())
    assert set(re.findall(r"\bcustoms\.(\w+)", source)) <= set(Customs.__struct_fields__)
    assert all(hasattr(Settings(), name) for name in re.findall(r"\bsettings\.(\w+)", source))


def test_what_is_switched_off_is_never_mentioned():
    bare = Settings(fog=False, supply=False, luck=False, declarations=False)
    text = plain(book(Edition("classic", bare, None))).lower()
    unused = "fog starve truce advantage routed pinned tribute vendetta praetor brigade miniatures"
    assert [word for word in unused.split() if word in text] == []


def test_it_speaks_the_themes_words():
    text = plain(book(shipped_edition("danube-1809")))
    assert "an objective city" in text and "Artillery, then Infantry, then Cavalry" in text
    assert not re.search("legion|stronghold|melee|infernal", text, re.IGNORECASE)


def test_the_catalogue_has_every_entry():
    text = plain(book(FULL, catalogue=True))
    assert [key for key, entry in FULL.codex.entries.items() if entry.name not in text] == []


@pytest.mark.parametrize("briefing", SHIPPED)
def test_every_link_in_a_public_book_finds_its_topic(client, db, briefing):
    start = reverse("rulebook:shipped", args=[briefing])
    assert start in client.get(reverse("rulebook:shelf")).text
    pages, waiting = {}, [start]
    while waiting:
        address, anchor = urldefrag(waiting.pop())
        if address not in pages:
            response = client.get(address)
            assert response.status_code == 200, address
            pages[address] = response.text
            links = (
                urljoin(address, to) for to in re.findall('<a [^>]*href="(.*?)"', response.text)
            )
            waiting += [link for link in links if link.startswith(start)]
        assert not anchor or f'id="{anchor}"' in pages[address], (address, anchor)
    assert len(pages) == len(chapters_for(shipped_edition(briefing).settings))


def test_a_campaign_reads_its_own_settings_and_its_own_catalogue(db):
    card = replace(next(iter(CATALOGUE.cards.values())), name="<b>House rule</b>")
    own = replace(CATALOGUE, cards=CATALOGUE.cards | {"house_rule": card})
    settings = {"court": True, "slots": 5, "last_turn": 31}
    usual = Table(road_briefing(settings=settings))
    house = Table(replace(road_briefing(settings=settings), catalogue=own))
    assert "5 a turn" in (opening := plain(usual.france.read("rulebook:campaign")))
    assert "after turn 31" in opening
    assert "&lt;b&gt;House rule" in house.france.read("rulebook:campaign", "catalogue")
    assert "House rule" not in usual.france.read("rulebook:campaign", "catalogue")


def test_a_chapter_is_printed_once_for_all_readers(db, monkeypatch):
    table = Table()
    table.france.read("rulebook:campaign", "map")
    monkeypatch.delattr(editions, "render_to_string")
    assert "forced march" in table.austria.read("rulebook:campaign", "map")


def test_a_chapter_that_does_not_apply_is_not_there(client, db):
    assert Table().france.get("rulebook:campaign", "court").status_code == 404
    assert client.get(reverse("rulebook:shipped", args=["waterloo"])).status_code == 404


def test_a_help_link_leads_to_the_readers_own_book_or_is_left_out(db):
    table = Table(road_briefing(settings={"supply": False}))
    links = Template('{% rule "legions" %}{% rule "supply" %}')
    inside = links.render(Context({"visit": Visit(table.sitting, table.france.player)}))
    address = table.url("rulebook:campaign", "map")
    assert inside == f'<a class="rule" href="{address}#legions">Corps</a>'
    assert "/rules/europe-1805/map/#supply" in links.render(Context())


def test_every_help_link_names_a_topic():
    source = "".join(file.read_text("utf-8") for file in (site.ROOT / "templates").rglob("*.html"))
    assert set(re.findall(r'\{% (?:rule|see) "([\w-]+)"', source)) <= set(PLACES)

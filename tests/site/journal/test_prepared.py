from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db import connection
from django.forms import model_to_dict

from campaign_site.journal.models import Turn
from campaign_site.prepared import Blank, Prepared
from tests.site.campaigns import Table

TURNS = Turn.objects.filter(number=1).select_related("campaign")
turns_of = Prepared(TURNS.filter(campaign__slug=Blank()))


def fields(turns):
    return [(model_to_dict(turn), model_to_dict(turn.campaign)) for turn in turns]


def test_it_finds_what_the_queryset_would_each_time(db):
    one, other = Table().campaign.slug, Table().campaign.slug
    for slug in (one, other, "nowhere", "' OR '1'='1", "%s"):
        assert fields(turns_of(slug)) == fields(TURNS.filter(campaign__slug=slug))
    Turn.objects.update(failures=3)
    assert [turn.failures for turn in turns_of(one)] == [3]


def test_each_thread_asks_on_its_own_connection(transactional_db):
    slug = Table().campaign.slug
    assert turns_of(slug)

    def ask():
        try:
            return [turn.campaign.slug for turn in turns_of(slug)]
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        assert pool.submit(ask).result() == [slug]


def test_each_blank_takes_the_value_in_its_place_and_a_time_keeps_its_zone(db):
    turn = Table().turn
    opened_by = Prepared(TURNS.filter(opened__lte=Blank(1), campaign=Blank()))
    opened = turn.opened.astimezone(ZoneInfo("Asia/Tokyo"))
    assert opened_by(turn.campaign_id, opened) == [turn]
    assert opened_by(turn.campaign_id, opened - timedelta(seconds=1)) == []

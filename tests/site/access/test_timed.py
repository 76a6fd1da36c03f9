"""`./run bench wide` has a request that works for every route, and a notice for every mail."""

import pytest

from tests.benchmarks.wide.asking import Asker, Refused
from tests.benchmarks.wide.calls import get, post
from tests.benchmarks.wide.census import Census
from tests.benchmarks.wide.sites import SMALL, Site

TINY = SMALL._replace(players=8, campaigns=4, turns=4, cantons=9, forces=3, pixels=100)


def test_the_benchmark_leaves_nothing_untimed(stage):
    census = Census(Asker(stage), everywhere=False)
    assert all(census.work(Site(stage, TINY)))
    assert census.refused == []
    assert [name for name, reason in census.rest().items() if not reason] == []


def test_a_route_with_no_request_is_excused_only_if_the_site_never_serves_it(stage):
    names = {"get play:give", "post play:give", "post admin:players_player_add", "mail turn"}
    rest = Census(Asker(stage), names.__contains__).rest()
    assert {name for name in names if not rest[name]} == {"post play:give", "mail turn"}


@pytest.mark.parametrize(
    ("call", "fault"),
    [
        (get("lobby:new", who="stranger"), "answered 302"),
        (post("lobby:new", name=""), "answered 200"),
        (post("health:test_mail", who="operator"), "wrote nothing"),
    ],
)
def test_a_request_that_does_no_work_is_not_timed(stage, call, fault):
    asker = Asker(stage)
    with pytest.raises(Refused, match=fault):
        asker.check(call, asker.body_of(call))

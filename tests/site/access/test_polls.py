"""An open page hears of what its reader could notice, and idles through all else."""

import pytest

from tests.site import umpiring
from tests.site.battles import Field
from tests.site.encounters import scenes as encounters
from tests.site.press.talking import poll, poll_of, spectator

pytestmark = pytest.mark.django_db


def stirred_by(table, act):
    """Whose open pages stop idling, or would now be drawn with another poll."""
    people = table.people | {"umpire": table.umpire}
    polls = {name: poll_of(person) for name, person in people.items()}
    act()
    woken = {name for name in people if poll(people[name], polls[name]).status_code != 204}
    assert woken == {name for name in people if poll_of(people[name]) != polls[name]}
    return woken


def amend(table):
    umpiring.rule(table.umpire, "legion", {"legion": "cossacks"}, men=5_000)


def test_an_amendment_is_heard_by_those_who_can_see_it(table):
    watcher = spectator(table)
    watched = poll_of(watcher)
    assert stirred_by(table, lambda: amend(table)) == {"russia", "umpire"}
    assert poll_of(watcher) == watched


def test_an_amendment_that_clears_ready_changes_the_count_but_is_no_news(table):
    table.russia.ready()
    address = poll_of(table.france)
    amend(table)
    status = poll(table.france, address).text
    assert "0 of 3 ready" in status
    assert "There is news" not in status


def test_a_deployment_is_heard_by_the_enemy_once_and_never_by_a_bystander():
    table = encounters.collision()

    def deploy():
        assert table.france.post(*table.battle, **encounters.PASSIVE).status_code == 302

    assert stirred_by(table, deploy) == {"france", "austria", "umpire"}
    assert stirred_by(table, deploy) == {"france", "umpire"}


def test_a_date_for_the_table_is_heard_by_those_present():
    table = Field()
    assert stirred_by(table, lambda: table.book(table.france)) == {"france", "austria", "umpire"}


def test_a_pulse_is_good_for_no_other_ear(table, client):
    address = poll_of(table.france)
    assert client.get(address).status_code == 204
    assert client.get(address.replace("state-france", "state-russia")).status_code == 302

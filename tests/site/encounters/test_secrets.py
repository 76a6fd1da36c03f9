"""No response differs with a rival's deployment or choice before its time."""

import pytest
from msgspec.structs import replace

from rules.world.pieces import Item
from tests.site.campaigns import Table, road_briefing
from tests.site.encounters.scenes import PASSIVE, THRUST, collision, contested
from tests.site.encounters.watching import sent_to

pytestmark = pytest.mark.django_db


@pytest.fixture
def deployments(monkeypatch):
    monkeypatch.setattr("campaign_site.contests.coaching.throwaway_seed", lambda: "the coach's")
    table = collision()

    def sent(reader, posts):
        return [
            sent_to(
                table,
                reader,
                table.battle,
                posts,
                lambda s=s: [table.france.post(*table.battle, **s)],
            )
            for s in (THRUST, PASSIVE)
        ]

    return table, sent


def test_a_deployment_changes_nothing_for_the_enemy_its_coach_or_a_bystander(deployments):
    table, sent = deployments
    for reader in (table.austria, table.russia):
        one, other = sent(reader, [{"coach": "ask"}, PASSIVE | {"rear0": ""}])
        assert one == other


def test_the_comparison_notices_a_deployment_once_its_time_has_come(deployments):
    table, sent = deployments
    one, other = sent(table.austria, [PASSIVE])
    assert one != other


@pytest.fixture
def choices():
    table = contested()
    hands = [
        [{"round": 1, "move": "gain"}],
        [{"round": 1, "move": "attack 2", "target": "russia"}, {"round": 2, "queued": "gain"}],
    ]

    def sent(reader, posts):
        return [
            sent_to(
                table,
                reader,
                table.standoff,
                posts,
                lambda h=h: [table.france.post(*table.standoff, **f) for f in h],
            )
            for h in hands
        ]

    return table, sent


def test_a_choice_or_a_queue_changes_nothing_for_a_rival_or_a_bystander(choices):
    table, sent = choices
    for reader in (table.russia, table.austria):
        one, other = sent(reader, [{"round": 2, "queued": "gain"}, {"round": 1, "move": "guess 0"}])
        assert one == other


def test_the_comparison_notices_a_choice_once_its_time_has_come(choices):
    table, sent = choices
    one, other = sent(table.russia, [{"round": 1, "move": "gain"}])
    assert one != other


def test_a_standoff_names_no_contending_legion_to_a_state_that_cannot_see_it():
    table = contested()
    for page in (table.standoff, ["encounters:list"], ["play:report"]):
        assert "Guard" not in table.austria.read(*page)
    assert table.stranger().get(*table.standoff).status_code == 404


def test_neither_the_page_nor_the_coach_counts_a_rivals_face_down_card(monkeypatch):
    monkeypatch.setattr("campaign_site.contests.coaching.throwaway_seed", lambda: "the coach's")
    table = Table(road_briefing(settings={"battles": "zones", "court": True}))
    table.france.march("guard", "ulm")
    table.close()
    page = "encounters:battle", 2, table.world.engagements[0].id

    def sent(reader, grade):
        def lay_card():
            card = Item("card", "whetted_blades", "france", grade)
            table.rewrite(lambda w: w.place(replace(w.legions["guard"], attachments=(card,))))
            return []

        return sent_to(table, reader, page, [{"coach": "ask"}], lay_card)

    assert sent(table.austria, 0) == sent(table.austria, 9)
    assert sent(table.france, 0) != sent(table.france, 9)

"""What the admin shows a member of staff who is playing."""

import re

import pytest
from django.contrib.contenttypes.models import ContentType
from django.urls import reverse

from campaign_site.notices.models import Notice
from campaign_site.players.models import Player
from campaign_site.umpire.models import Summons
from tests.site import umpiring
from tests.site.press import talking as press


@pytest.fixture
def staff(table):
    Player.objects.filter(pk=table.france.player.pk).update(is_staff=True, is_superuser=True)
    return table.france.client


def pages(table, staff):
    russia, campaign = table.russia.player.pk, table.campaign.pk
    rows = {"campaigns_campaign": campaign, "players_player": russia}
    found = [
        staff.get(reverse(f"admin:{model}_{page}", args=[pk]))
        for model, pk in rows.items()
        for page in ("change", "delete", "history")
    ]
    for model, pk in rows.items():
        chosen = {"action": "delete_selected", "_selected_action": pk}
        found.append(staff.post(reverse(f"admin:{model}_changelist"), chosen))
    for model in (*rows, "states_seat", "notices_notice", "press_complaint"):
        found += [staff.get(reverse(f"admin:{model}_changelist"), {"q": q}) for q in ("", "a")]
    found.append(staff.get(reverse("admin:states_seat_change", args=[table.seat("russia").pk])))
    assert {response.status_code for response in found} == {200}
    return [re.sub(r'csrfmiddlewaretoken" value="\w+', "", response.text) for response in found]


def test_a_rivals_secret_doings_change_no_page(clock, table, staff):
    before = pages(table, staff)
    table.russia.march("cossacks", "lviv")
    table.russia.post("press:notes", text="A note")
    press.say(table.russia, press.AUSTRIA, "A plot")
    umpiring.rule(table.umpire, "legion", {"legion": "cossacks"}, men=5_000)
    assert pages(table, staff) == before
    ruling = Notice.objects.filter(kind="ruling").first()
    assert staff.get(reverse("admin:notices_notice_change", args=[ruling.pk])).status_code == 302


def test_only_the_filters_on_the_page_are_answered(table, staff):
    campaigns = reverse("admin:campaigns_campaign_changelist")
    assert staff.get(campaigns, {"status__exact": "running"}).status_code == 200
    assert staff.get(campaigns, {"seed__startswith": "a"}).status_code == 400
    notices = reverse("admin:notices_notice_changelist")
    assert staff.get(notices, {"subject": "account"}).status_code == 200
    assert staff.get(notices, {"about__text__icontains": "A"}).status_code == 400


def test_each_notice_is_under_its_own_subject_and_no_other(table, client):
    client.force_login(Player.without_password(name="Op", is_staff=True, is_superuser=True))
    Notice.objects.all().delete()
    subjects = {"written": "account", "turn": "turns", "ruling": "news", "message": "messages"}
    Notice.objects.bulk_create(Notice(kind=kind) for kind in subjects)
    for kind, subject in subjects.items():
        page = client.get(reverse("admin:notices_notice_changelist"), {"subject": subject})
        shown = [notice.kind for notice in page.context["cl"].result_list]
        assert shown == ([] if kind == "message" else [kind])


def test_a_long_list_is_counted_only_some_way_ahead_and_can_be_read_to_its_end(staff):
    Notice.objects.all().delete()
    Notice.objects.bulk_create(Notice(kind="written") for _ in range(1_010))
    notices = reverse("admin:notices_notice_changelist")
    assert "1,000+ notices" in staff.get(notices).text
    assert 'href="?p=41"' in staff.get(notices, {"p": 40}).text
    last = staff.get(notices, {"p": 41})
    assert "1010 notices" in last.text
    assert len(last.context["cl"].result_list) == 10
    for page in ("0", "x", "9" * 30):
        assert staff.get(notices, {"p": page}).status_code in (200, 302)


def test_no_shortcut_leads_to_a_substitutes_link(table, staff):
    summons = Summons.objects.create(campaign=table.campaign, seat=table.seat("russia"))
    kind = ContentType.objects.get_for_model(summons)
    assert staff.get(f"/admin/r/{kind.pk}/{summons.pk}/").status_code == 404


@pytest.mark.parametrize("row", ["", "x", "9" * 30])
def test_a_ticked_row_that_is_no_number_is_refused(staff, row):
    chosen = {"action": "delete_selected", "_selected_action": row}
    assert staff.post(reverse("admin:players_player_changelist"), chosen).status_code == 400

"""Messages and notes, as their writers and readers use them."""

import re
from datetime import timedelta
from html import unescape

import pytest
import time_machine
from django.core import mail
from django.urls import reverse
from django.utils import timezone
from msgspec.structs import replace

from campaign_site.notices.tasks import deliver
from campaign_site.players.models import Player
from campaign_site.press import sending
from campaign_site.press.models import Complaint, Copy, Message, Note
from campaign_site.press.reading import A_PAGE, read
from tests.site.campaigns import Person, Table
from tests.site.press.talking import (
    AUSTRIA,
    FRANCE,
    RUSSIA,
    allied,
    arrange,
    heard,
    latest_key,
    poll,
    poll_of,
    replace_player,
    say,
    visit_of,
)
from tests.site.queries import counted


def test_each_kind_of_message_reaches_its_readers_and_is_unread_until_opened(db):
    table = allied()
    say(table.austria, "public", "Hear ye")
    say(table.austria, "alliance", "Strike at dawn")
    say(table.austria, FRANCE, "We mean no harm")
    say(table.austria, "umpire", "A question")
    say(table.umpire, AUSTRIA, "An answer")

    assert visit_of(table.france).unread == {"public": 1, AUSTRIA: 1}
    assert visit_of(table.russia).unread == {"public": 1, "alliance": 1}
    assert visit_of(table.umpire).unread == {"public": 1, AUSTRIA: 1}
    assert heard(table.austria, "umpire") == ["A question", "An answer"]
    assert heard(table.france, "alliance") == heard(table.russia, AUSTRIA) == []
    assert "2 unread" in table.france.read("play:game")
    page = table.france.read("press:conversation", AUSTRIA)
    assert "We mean no harm" in page
    assert "1 unread" in page
    assert visit_of(table.france).unread == {"public": 1}


def test_an_alliance_message_is_for_those_who_were_allies_when_it_was_sent(db):
    table = allied()
    say(table.austria, "alliance", "Before")
    table.rewrite(
        lambda w: setattr(w, "treaties", replace(w.treaties, alliances=(("france", "austria"),)))
    )
    say(table.austria, "alliance", "After")
    assert heard(table.austria, "alliance") == ["Before", "After"]
    assert heard(table.russia, "alliance") == ["Before"]
    assert heard(table.france, "alliance") == ["After"]
    refused = say(table.russia, "alliance", "Hello?")
    assert refused.status_code == 422
    assert "no allies" in refused.text


@pytest.mark.parametrize(("talk", "open_to"), [("public", ["public"]), ("none", [])])
def test_the_settings_close_channels_but_not_notes(db, talk, open_to):
    table = arrange(allied(), talk=talk)
    for channel in ("public", "alliance", FRANCE, "umpire"):
        status = say(table.austria, channel, "Psst").status_code
        assert status == (302 if channel in open_to else 404)
    assert Message.objects.count() == len(open_to)
    table.austria.post("press:notes", text="Remember")
    assert "Remember" in table.austria.read("press:notes")


def test_the_founder_chooses_the_settings_and_the_gathering_shows_them(table):
    def terms(**chosen):
        said = {"name": "New", "briefing": "europe-1805"} | chosen
        page = table.france.client.post(reverse("lobby:new"), said, follow=True).text
        return re.search(r" turns(.*?)(· <a |</p>)", page, re.S)[1].strip()

    assert terms() == ""
    assert terms(talk="public", anonymous="on", spectators="on") == (
        "· anonymous · public messages only · open to spectators"
    )


def test_nobody_talks_while_seats_can_still_be_swapped(db):
    say(Table(start=False).france, AUSTRIA, "Early")
    assert not Message.objects.exists()


def test_a_form_sent_twice_sends_once_and_a_refused_text_stays_in_the_box(table):
    for text in ("Once", "Once", "Then another from the same page"):
        say(table.france, AUSTRIA, text, token="abc")
    assert heard(table.austria, FRANCE) == ["Once", "Then another from the same page"]
    for htmx in (False, True):
        refused = say(table.france, AUSTRIA, "Meet at [[Viena]]", htmx=htmx)
        assert refused.status_code == 422
        assert "Meet at [[Viena]]</textarea>" in refused.text
        assert "Did you mean [[Vienna]]?" in refused.text


def test_an_open_page_hears_of_its_own_messages_with_one_query_an_idle_poll(table):
    austrian, russian = poll_of(table.austria), poll_of(table.russia)
    say(table.france, AUSTRIA, "Peace?")
    with counted() as idle:
        assert poll(table.russia, russian).status_code == 204
    assert len(idle) == 1
    news = poll(table.austria, austrian)
    assert "1 unread" in news.text
    assert "bell" in news["HX-Trigger-After-Settle"]
    table.austria.read("press:conversation", FRANCE)
    assert poll(table.austria, austrian).status_code == 200, "read in another tab"


def test_a_page_that_is_behind_the_news_still_hears_of_messages(table):
    address = poll_of(table.austria, "press:channels")
    table.close()
    behind = poll(table.austria, address).text
    address = unescape(re.search(r'hx-get="([^"]+)"', behind)[1])
    assert poll(table.austria, address).status_code == 204
    say(table.france, AUSTRIA, "Peace?")
    news = poll(table.austria, address).text
    assert "There is news" in news
    assert "1 unread" in news


def test_a_muted_state_is_hidden_and_silent_until_it_is_unmuted(table):
    table.austria.post("press:mute", mute=FRANCE)
    say(table.france, AUSTRIA, "Boo")
    say(table.france, "public", "Boo all")
    assert heard(table.austria, FRANCE) == heard(table.austria, "public") == []
    assert visit_of(table.austria).unread == {}
    assert heard(table.russia, "public") == ["Boo all"]
    table.austria.post("press:mute", unmute=FRANCE)
    assert heard(table.austria, FRANCE) == ["Boo"]
    for party in ("umpire", AUSTRIA, "state-nowhere", ""):
        assert table.austria.post("press:mute", mute=party).status_code == 422


def test_the_umpire_sees_only_what_is_reported_and_can_strike_it_out(table):
    say(table.france, AUSTRIA, "Our secret")
    say(table.france, AUSTRIA, "An insult")
    key = latest_key(table.austria, FRANCE)
    assert table.russia.post("press:report", key).status_code == 404
    assert table.umpire.get("press:report", key).status_code == 404
    assert table.france.post("press:report", key).status_code == 422
    for _ in range(2):
        table.austria.post("press:report", key, text="Rude")
    assert visit_of(table.umpire).unread == {"reported": 1}
    page = table.umpire.read("press:reported")
    assert "An insult" in page
    assert "Our secret" not in page

    complaint = Complaint.objects.get().key
    assert table.austria.get("press:reported").status_code == 403
    assert table.austria.post("press:settle", complaint, strike="").status_code == 403
    table.umpire.post("press:settle", complaint, strike="")
    assert heard(table.austria, FRANCE) == ["Our secret", ""]


@pytest.mark.parametrize("founder_plays", [None, "france"])
def test_with_no_umpire_or_about_the_umpire_a_report_goes_to_the_operator(db, founder_plays):
    table = Table(founder_plays=founder_plays)
    boss = Player.without_password(email="op@example.org", is_staff=True, is_superuser=True)
    say(table.umpire, AUSTRIA, "Our secret")
    say(table.umpire, AUSTRIA, "An insult")
    table.austria.post(
        "press:report", latest_key(table.austria, FRANCE if founder_plays else "umpire")
    )
    assert "An insult" not in table.umpire.get("press:reported").text
    assert "Reported messages" in mails_after(timedelta(minutes=16), boss)[0].subject

    client, address = Person(table, boss).client, reverse("admin:press_complaint_changelist")
    page = client.get(address).text
    assert "An insult" in page
    assert "Our secret" not in page
    client.post(address, {"action": "strike_out", "_selected_action": Complaint.objects.get().pk})
    assert Message.objects.get(struck=True).text == "An insult"
    client.post(reverse("admin:campaigns_campaign_delete", args=[table.campaign.pk]), {"post": "y"})
    assert not Message.objects.exists()


def test_notes_are_kept_edited_and_deleted_by_their_writer_alone(table):
    for _ in range(2):
        table.france.post("press:notes", text="Watch [[ulm]]", token="t")
    key = Note.objects.get().key
    assert "?canton=ulm" in table.france.read("press:notes")
    assert table.austria.get("press:note", key).status_code == 404
    assert table.austria.post("press:note", key, text="Mine now").status_code == 422
    table.austria.post("press:note", key, delete="")
    table.france.post("press:note", key, text="Watch *Linz*")
    assert "<em>Linz</em>" in table.france.read("press:notes")
    table.france.post("press:note", key, delete="")
    assert not Note.objects.exists()


def test_a_substitute_inherits_the_messages_but_no_notes_and_the_predecessor_nothing(table):
    say(table.austria, FRANCE, "A promise")
    table.france.post("press:notes", text="My own thoughts")
    substitute = replace_player(table, "france", table.stranger())
    assert "A promise" in substitute.read("press:conversation", AUSTRIA)
    assert "My own thoughts" not in substitute.read("press:notes")
    assert table.france.get("press:conversation", AUSTRIA).status_code == 404
    later = mails_after(timedelta(hours=1), table.france.player)
    assert not any("messages" in each.subject for each in later)


def test_an_umpire_in_a_seat_can_neither_read_nor_write_its_messages(table):
    say(table.austria, FRANCE, "A promise")
    key, seat = latest_key(table.france, AUSTRIA), {"as": table.seat("france").pk}
    for page in (["channels"], ["notes"], ["conversation", AUSTRIA], ["report", key]):
        assert table.umpire.get(f"press:{page[0]}", *page[1:], **seat).status_code == 403
    assert say(table.umpire, RUSSIA, "Forged", query=seat).status_code == 403
    assert "unread" not in table.umpire.read("play:game", **seat)


def test_a_flood_is_refused_by_the_minute_and_by_the_day(table, monkeypatch):
    monkeypatch.setattr(sending, "MOST_A_DAY", 16)
    statuses = [say(table.france, "public", f"Word {n}").status_code for n in range(16)]
    assert statuses == [302] * 15 + [429]
    assert say(table.austria, "public", "Enough").status_code == 302
    with time_machine.travel(timezone.now() + timedelta(minutes=2)):
        assert [say(table.france, "public", "More").status_code for _ in range(2)] == [302, 429]


def mails_after(wait, player):
    mail.outbox.clear()
    with time_machine.travel(timezone.now() + wait):
        deliver()
    return [each for each in mail.outbox if each.to == [player.email]]


def test_unread_private_messages_make_one_mail_in_six_hours_and_read_ones_none(table):
    deliver()
    austria = table.austria.player
    for text in ("Secret one", "Secret two"):
        say(table.france, AUSTRIA, text)
    say(table.france, RUSSIA, "Read at once")
    table.russia.read("press:conversation", FRANCE)
    say(table.france, "public", "No mail for this")
    assert mails_after(timedelta(minutes=14), austria) == []
    (letter,) = mails_after(timedelta(minutes=16), austria)
    assert mail.outbox == [letter]
    assert "France: 2 private messages unread" in letter.body
    assert "Secret" not in letter.body

    say(table.russia, AUSTRIA, "Another")
    assert mails_after(timedelta(hours=6), austria) == []
    (letter,) = mails_after(timedelta(hours=6, minutes=17), austria)
    assert "Russia: 1 private message unread" in letter.body
    assert mails_after(timedelta(days=1), austria) == []


def test_five_thousand_messages_are_paged_with_the_queries_of_one(table):
    def queries(**query):
        with counted() as run:
            page = table.austria.read("press:conversation", "public", **query)
            table.austria.read("press:channels")
            say(table.austria, "public", "Reply")
        return len(run), page

    few, _ = queries()
    about = {"campaign": table.campaign, "sender": FRANCE, "turn": 1, "html": "<p>Hi</p>"}
    messages = Message.objects.bulk_create(
        Message(key=f"k{n}", text=str(n), **about) for n in range(5_000)
    )
    Copy.objects.bulk_create(
        Copy(campaign=table.campaign, message=each, channel="public") for each in messages
    )
    many, page = queries()
    assert many == few
    assert page.count('<li class="message') == A_PAGE
    assert re.search(r"before=(\w+)", page)[1] == "k4970"
    earlier = read(visit_of(table.austria), "public", "k4970").messages
    assert [message.text for message in earlier] == [str(n) for n in range(4940, 4970)]
    assert read(visit_of(table.austria), "public", "k29").earlier == ""
    for odd, status in (("nothing", 404), ("\0", 400)):
        assert table.austria.get("press:conversation", "public", before=odd).status_code == status

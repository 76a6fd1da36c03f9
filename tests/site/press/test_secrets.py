"""Other people's messages and notes change nothing that a player or the umpire is sent."""

from datetime import timedelta

import pytest
from django.core import mail

from campaign_site.notices.tasks import deliver
from tests.site.press.intrigues import intrigue, pages_of
from tests.site.press.talking import (
    FRANCE,
    RUSSIA,
    allied,
    latest_key,
    poll,
    poll_of,
    say,
)


def sent_to(person, meddle, *, over=False):
    table = person.table
    with table.supposing() as clock:
        mail.outbox.clear()
        address = poll_of(person)
        meddle(table)
        idle = poll(person, address).status_code
        # Later than the others' traffic, so that any counter would show it.
        say(table.russia, "public", "In the open", token="1")
        say(table.russia, FRANCE, "For France", token="2")
        clock.shift(timedelta(hours=1))
        deliver()
        if over:
            table.play_out()
        pages = pages_of(person, table.url("play:game"), table.url("press:channels"))
    return idle, pages, [(m.subject, m.body) for m in mail.outbox if m.to == [person.player.email]]


@pytest.mark.parametrize("over", [False, True])
@pytest.mark.parametrize("reader", ["france", "umpire"])
def test_others_talk_leaves_pages_polls_and_mail_identical(db, reader, over):
    person = getattr(allied(), reader)

    def meddle(table):
        intrigue(table)
        if reader == "france":
            say(table.austria, "umpire", "A quiet word")
            table.austria.post("press:report", latest_key(table.austria, RUSSIA))

    plain = sent_to(person, lambda table: None, over=over)
    assert plain[0] == 204
    assert any("In the open" in text for _, _, text in plain[1].values())
    assert sent_to(person, meddle, over=over) == plain


def test_the_comparison_notices_a_message_to_the_reader(db):
    france = allied().france
    plain = sent_to(france, lambda table: None)
    told = sent_to(france, lambda table: say(table.austria, FRANCE, "Hello"))
    assert all(one != other for one, other in zip(plain, told, strict=True))


def test_a_sender_cannot_tell_that_they_are_muted(db):
    table = allied()
    plain = sent_to(table.russia, lambda table: None)
    assert sent_to(table.russia, lambda t: t.france.post("press:mute", mute=RUSSIA)) == plain

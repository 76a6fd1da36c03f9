"""No page or mail of an anonymous campaign names another player. New routes are walked too."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
import time_machine
from django.conf import settings
from django.core import mail
from django.urls import reverse
from django.utils import timezone

from campaign_site.notices.tasks import deliver
from campaign_site.players.models import Player
from tests.site.battles import Field
from tests.site.campaigns import Person, Table
from tests.site.cover.motions import move, vote
from tests.site.press.talking import (
    AUSTRIA,
    addresses,
    arrange,
    latest_key,
    replace_player,
    say,
    spectator,
    walk,
)

NAMES = {"france": "Quillfeather", "austria": "Ravensworth", "russia": "Thistlewood"}


def christen(person, name):
    person.player.name, person.player.email = name, f"{name.lower()}@example.org"
    person.player.save()
    return person


def anonymous(table):
    for state, person in table.people.items():
        christen(person, NAMES[state])
    return arrange(table, anonymous=True)


def everything_for(person, **values):
    """Each route, each page linked from one, and each mail, by where it was found."""
    # A profile names its own player, and has a test of its own.
    starts = [address for _, address in addresses(person.table, pk=person.player.pk, **values)]
    found = walk(person, starts)
    texts = {at: b"".join(page).decode(errors="replace") for at, page in found.items()}
    with time_machine.travel(timezone.now() + timedelta(minutes=20)):
        deliver()
    for number, letter in enumerate(mail.outbox):
        if letter.to == [person.player.email]:
            parts = [letter.subject, letter.body, *(part[0] for part in letter.alternatives)]
            texts[f"mail {number}: {letter.subject}"] = " ".join(parts)
    return texts


def leaks(person, names, **values):
    others = [name for name in names if name != person.player.name]
    texts = everything_for(person, **values)
    return [
        (at, name) for at, text in texts.items() for name in others if name.lower() in text.lower()
    ]


def play_on(table):
    """A battle for the table, talk, and a ruling by the founder."""
    for person in table.people.values():
        say(person, "public", "Greetings")
        say(person, AUSTRIA, "A word")
        table.book(person)
    table.send(table.france)
    table.dispute(table.austria)
    assert table.umpire.post("umpire:pause", reason="Snow", token="p").status_code == 302
    assert table.umpire.post("umpire:resume", reason="Thaw", token="q").status_code == 302
    table.close()


@pytest.mark.parametrize("founder_plays", [None, "france"])
def test_no_page_or_mail_names_a_rival(db, founder_plays):
    table = anonymous(Field(founder_plays=founder_plays))
    play_on(table)
    names = list(NAMES.values())
    if founder_plays:
        move(table.russia, "pause")
        vote(table.austria)
        move(table.france, "resume")
    else:
        table.people["russia"] = replace_player(
            table, "russia", christen(table.stranger(), "Underhill")
        )
        names.append("Underhill")
    for person in (table.austria, table.russia, table.france, spectator(table)):
        assert leaks(person, names, key=table.key, channel="public") == []
    assert "Ravensworth" in table.austria.read("play:about")
    assert sum(letter.to == [table.austria.player.email] for letter in mail.outbox) > 1


def test_the_walk_finds_names_once_the_campaign_is_over(db):
    table = anonymous(Table())
    table.play_out()
    assert (table.url("play:about"), "Thistlewood") in leaks(table.france, NAMES.values())


def test_an_umpire_with_no_seat_knows_who_plays(db):
    table = anonymous(Table())
    for page in ("play:about", "play:diplomacy", "umpire:console"):
        assert all(name in table.umpire.read(page) for name in NAMES.values()), page


def test_the_gathering_names_nobody_even_to_its_founder_who_may_yet_take_a_seat(db):
    table = anonymous(Table(start=False, listed=True))
    token, stranger = table.campaign.invitation, table.stranger()
    for person in (table.umpire, table.austria, stranger):
        assert leaks(person, NAMES.values(), token=token) == []
    taken = stranger.client.post(
        reverse("lobby:join", args=[token]), {"seat": table.seat("france").pk}
    )
    assert taken.status_code == 422
    assert "Quillfeather" not in taken.text


def test_a_profile_does_not_name_the_campaign(db):
    table = anonymous(Table(name="The masked ball"))
    table.close()
    page = table.austria.client.get(reverse("standing:profile", args=[table.france.player.pk]))
    assert "The masked ball" not in page.text
    assert "France" not in page.text


def test_the_admin_ties_nobody_to_a_state(db):
    table = anonymous(Table(founder_plays="france"))
    say(table.russia, AUSTRIA, "An insult")
    table.austria.post("press:report", latest_key(table.austria, "state-russia"))
    operator = Person(table, Player.without_password(is_staff=True, is_superuser=True)).client
    seats = operator.get(reverse("admin:states_seat_changelist"), {"q": "Thistlewood"})
    assert "Russia" not in seats.text
    reported = operator.get(reverse("admin:press_complaint_changelist")).text
    assert "An insult" in reported
    assert "Thistlewood" not in reported


def test_no_template_reaches_past_the_occupant():
    secret = re.compile(r"true_name|\.author\b|\{\{[^}]*seat\.(player|member)\b")
    templates = Path(settings.ROOT, "templates").rglob("*.*")
    assert [path.name for path in templates if secret.search(path.read_text())] == []

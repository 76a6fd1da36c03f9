"""A battle at Ulm that waits for the table, and what people say about it."""

import re
from datetime import timedelta

from django.core import mail
from django.utils import timezone

from campaign_site.journal.sitting import locked
from campaign_site.journal.visits import Visit
from campaign_site.notices.tasks import deliver
from campaign_site.orders.desk import Desk
from campaign_site.play.needs import needs_of
from campaign_site.umpire.undoing import graft, undoing
from tests.site.campaigns import Table, road_briefing

FRENCH_WIN = {"winner": "attacker", "lost-guard": "1,200", "lost-hussars": "3 400"}


class Field(Table):
    """France's Guard has attacked Austria's Hussars. It is turn 2, and turn 4 settles it."""

    def __init__(self, briefing=None, **options):
        briefing = briefing or {}
        settings = {"battles": "tabletop", "supply": False} | briefing.get("settings", {})
        super().__init__(road_briefing(**briefing | {"settings": settings}), **options)
        self.france.march("guard", "ulm")
        self.close()
        self.key = next((each.id for each in self.world.engagements), None)
        mails()

    @property
    def is_open(self):
        return bool(self.world.engagement_at("ulm"))

    def wait(self, closings):
        for _ in range(closings):
            self.close()

    def seal(self, person, page="tabletop:engagement", **query):
        return re.search(r'name="seal" value="(\w+)"', person.read(page, self.key, **query))[1]

    def send(self, person, result=FRENCH_WIN, **more):
        more.setdefault("seal", None)
        more["seal"] = more["seal"] or self.seal(person, "tabletop:result")
        return person.post("tabletop:result", self.key, send="", **result | more)

    def confirm(self, person, seal=None):
        return person.post("tabletop:confirm", self.key, seal=seal or self.seal(person))

    def dispute(self, person, objection="We lost fewer."):
        return person.post(
            "tabletop:dispute", self.key, seal=self.seal(person), objection=objection
        )

    def book(self, person, days=7):
        date = (timezone.now() + timedelta(days=days)).replace(second=0, microsecond=0)
        person.post("tabletop:book", self.key, date=f"{date:%Y-%m-%dT%H:%M}")
        return date.isoformat()

    def needs(self, person):
        return [need.text for need in needs_of(Desk(Visit(self.sitting, person.player)))]

    def undo(self, steps=1):
        with locked(self.campaign.slug) as sitting:
            graft(undoing(sitting, sitting.live_steps.reverse()[steps - 1]))


def mails():
    """What has been sent since the last look, by address."""
    deliver()
    sent = {message.to[0]: message for message in mail.outbox}
    mail.outbox.clear()
    return sent


def text_of(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())

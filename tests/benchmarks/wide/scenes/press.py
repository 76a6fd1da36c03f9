"""Messages, notes, complaints, the gazette and Discord."""

from http.client import HTTPConnection
from threading import Thread
from unittest.mock import patch

from campaign_site.heralds import discord
from campaign_site.heralds.tasks import post_news
from campaign_site.press.models import Complaint, Note
from campaign_site.press.parties import PUBLIC, party_of_state
from tests.benchmarks.wide import mail
from tests.benchmarks.wide.calls import Chore
from tests.benchmarks.wide.places import Place
from tests.site.crowds import WORDS
from tests.site.heralds.stand_ins import WEBHOOK, Channel


def messages(site):
    at = Place(site, "long")
    rival = party_of_state(at.rival.state.key)
    for word, channel in (("public", PUBLIC), ("private", rival)):
        call = at.post("press:conversation", channel, text=WORDS).but(word)
        yield call
        yield call.by_htmx()
        yield at.post("api:send", channel, text=WORDS).but(word)
    yield at.post("press:mute", mute=rival)
    yield at.post("gazette:dispatch", text=WORDS)
    yield at.post("press:notes", text=WORDS)
    note = Note.objects.filter(campaign=at.campaign).latest("pk")
    yield at.get("press:note", note.key)
    yield at.post("press:note", note.key, text="Rewritten")
    yield at.post("press:conversation", rival, text=WORDS).but("private").then()
    yield mail.latest("message")

    yield at.post("press:conversation", PUBLIC, who="rival", text=WORDS).but("rival").then()
    message = at.campaign.messages.latest("pk")
    Complaint.objects.update(made="2000-01-01T00:00Z")
    yield at.get("press:report", message.key)
    yield at.post("press:report", message.key, text="Rude").then()
    yield at.post("press:settle", message.complaints.get().key, who="umpire", strike=1)
    at.campaign.umpires.clear()
    message.complaints.all().delete()
    yield at.post("press:report", message.key, text="Rude").but("no umpire").then()
    yield mail.latest("complaint")


def watching(site):
    at = Place(site, "long")
    yield at.post("press:spectators", who="umpire", allow=1).then()
    token = at.table.sitting.campaign.watching
    yield at.get("press:watch", token, who="stranger").but(status=302)
    site.stage.headers["watcher"] = {"Cookie": f"watching={token}"}
    for page in ("play:game", "play:report", "play:boards", "gazette:issue"):
        yield at.get(page, who="watcher").but("spectator")


def webhook(site):
    """Posts go to a stand-in on a loopback port."""
    at = Place(site, "long")
    with (
        Channel() as channel,
        patch.object(discord, "connect", lambda: HTTPConnection(*channel.server_address)),
    ):

        def job():
            channel.requests.clear()
            post_news()
            assert channel.requests

        Thread(target=channel.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield at.post("heralds:webhook", who="umpire", address=WEBHOOK).then()
            at.settle_on()
            at.play(1)
            yield Chore("Discord post of a turn", lambda: job)
        finally:
            channel.shutdown()


SCENES = [messages, watching, webhook]

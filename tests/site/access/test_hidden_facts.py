"""On random worlds, changing all that a state may not know changes nothing that it is sent."""

import os
import re
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest
from django.core import mail
from django.test import Client
from django.urls import reverse
from msgspec.structs import replace

from campaign_site.calendars.models import Feed
from campaign_site.journal.pages import WATCHED
from campaign_site.journal.sitting import locked
from campaign_site.journal.writing import append
from campaign_site.notices.models import Notice
from campaign_site.turns.opening import turn_over
from rules.codec import encode
from rules.fog import sight
from tests.rules.random_worlds import random_briefing, random_closing, random_order
from tests.site import umpiring
from tests.site.access.rules import RULES
from tests.site.access.walking import routes
from tests.site.api.callers import Caller
from tests.site.heralds.stand_ins import WEBHOOK, at, channel, fresh_mail  # noqa: F401
from tests.site.played import seeded
from tests.site.press import talking as press

# Random tokens, and the open turn's row, whose id PostgreSQL does not reuse after a rollback.
NOISE = re.compile(rb'(name="(?:csrfmiddlewaretoken|token|turn)" value="|"turn_id":)\w+')
MAP = re.compile(rb'id="map".*?<g id="marks">', re.DOTALL)
SEEDS = [int(seed) for seed in os.environ.get("REGENCY_SEEDS", "7 12").split()]


def unseen_legions(world, state):
    """Less those whose strength is about to decide something public."""
    side = world.side(state)
    seen, engaged = sight(world, side), {x for each in world.engagements for x in each.legions}
    others = (x for x in world.legions.values() if x.state and x.state not in side)
    return [x for x in others if x.canton not in seen and x.id not in engaged]


def under_way(seed):
    """A random campaign in its third turn, and the state from which most is hidden."""
    rng = Random(seed)
    table = seeded(random_briefing(rng, fog=True, last_turn=9, court=seed % 2 == 0), str(seed))
    with locked(table.campaign.slug) as sitting:
        for _ in range(2):
            turn_over(sitting, append(sitting, random_closing(rng, sitting.world)))
    world = table.world
    state = max((s.id for s in world.rivals()), key=lambda s: len(unseen_legions(world, s)))
    reader = table.people[state]
    # The reader has all the pages that a player can have.
    table.campaign.umpires.add(reader.player)
    table.umpire.post("heralds:webhook", address=WEBHOOK)
    Notice.objects.all().delete()
    return table, state, reader


def change_the_world(world, state):
    for legion in unseen_legions(world, state):
        world.place(replace(legion, name="Phantoms", melee=legion.melee + 3))
    for other, household in world.court.households.items() if world.court else ():
        if other != state:
            purse = replace(household.treasury, souls=household.treasury.souls + 5)
            world.court.households[other] = replace(household, treasury=purse)


def act_in_secret(table, state):
    rng, world = Random(0), table.world
    for name, command in world.all_commands().items():
        if command.state != state:
            person = table.people[name]
            for order in filter(None, (random_order(rng, world, command) for _ in range(2))):
                person.post("play:give", order=encode(order).decode())
            person.post("press:notes", text="A note")
            press.say(person, "umpire", "A word in your ear")
    for legion in unseen_legions(world, state)[:1]:
        umpiring.rule(table.umpire, "legion", {"legion": legion.id}, men=legion.men // 2)


def pages_of(table, state):
    plain = [name for name, parameters in routes() if parameters == ("slug",)]
    yield from (table.url(name) for name in plain if "seated" in RULES[name]["get"])
    world = table.world
    for turn in (world.turn - 1, world.turn):
        yield from (
            table.url(page, turn) for page in ("play:report", "api:report", "gazette:issue")
        )
    for legion in world.legions.values():
        yield f"{table.url('play:canton')}?id={legion.canton}"
        if legion.state == state or legion in unseen_legions(world, state)[:1]:
            for name in ("play:choose", "play:forecast_marches"):
                yield f"{table.url(name)}?legion={legion.id}"
    for legion in world.legions_of(world.commands(state)[0])[:1]:
        for menu in ("forced_march", "detach", "merge", "muster"):
            yield f"{table.url('play:choose')}?legion={legion.id}&menu={menu}"
    for menu in ("declare_war", "offer_peace", "propose_alliance", "leave_alliance"):
        yield f"{table.url('play:choose')}?menu={menu}"
    yield "/"


def content_of(response):
    if response.streaming:
        archive = ZipFile(BytesIO(b"".join(response.streaming_content)))
        return b"".join(map(archive.read, archive.namelist()))
    return NOISE.sub(rb"\1", response.content)


def everything_sent(table, state, reader, channel):  # noqa: F811
    token = {"Authorization": f"Bearer {reader.secret}"}
    responses = {page: reader.client.get(page, headers=token) for page in pages_of(table, state)}
    for legion in unseen_legions(table.world, state)[:1]:
        responses["refusal"] = reader.march(legion.id, legion.canton)
    for name, parameters in routes():
        if name in WATCHED and parameters == ("slug",):
            responses["watched", name] = reader.spectator.get(name)
    assert responses["watched", "tabletop:battles"].status_code == 200
    responses["feed"] = Client().get(reverse("calendars:feed", args=[reader.feed.token]))
    responses["export"] = reader.client.post(reverse("standing:download"))
    sent = {
        key: (r.status_code, dict(r.headers) | {"Content-Length": ""}, content_of(r))
        for key, r in responses.items()
    }
    letters = [
        (m.subject, m.body, m.alternatives, [picture.as_bytes() for picture in m.attachments])
        for m in fresh_mail(reader)
    ]
    return sent | {"mail": letters, "discord": channel.hears()}


def a_turn(table, state, reader, channel, change=None, act=None):  # noqa: F811
    with table.supposing():
        mail.outbox.clear()
        if change:
            table.rewrite(lambda world: change(world, state))
        table.close()
        if act:
            act(table, state)
        # Nobody else's map need be painted.
        Notice.objects.exclude(player=reader.player).delete()
        return everything_sent(table, state, reader, channel)


def reading(seed):
    table, state, reader = under_way(seed)
    reader.secret = Caller(reader).secret
    # What is hidden from a state is hidden from a spectator too.
    reader.spectator = press.spectator(table)
    reader.feed = Feed.objects.create(player=reader.player)
    return table, state, reader


def differences(one, other):
    return [key for key in one.keys() | other.keys() if one.get(key) != other.get(key)]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_hidden_fact_or_secret_act_changes_what_a_state_is_sent(seed, at, channel):  # noqa: F811
    scene = *reading(seed), channel
    plain = a_turn(*scene)
    assert plain["discord"]
    assert "refusal" in plain, "In this world no legion is hidden."
    assert any(pictures for *_, pictures in plain["mail"])
    assert not differences(plain, a_turn(*scene, change_the_world, act_in_secret))
    if seed == 7:
        shrunk, game = a_turn(*scene, shrink), scene[0].url("play:game")
        assert {"mail", scene[0].url("api:view")} <= {*differences(plain, shrunk)}
        assert MAP.search(plain[game][2])[0] != MAP.search(shrunk[game][2])[0]


def shrink(world, state):
    """A fact that the state does know, to show that the comparison can fail."""
    for legion in [each for each in world.legions.values() if each.state == state]:
        world.place(replace(legion, men=700))

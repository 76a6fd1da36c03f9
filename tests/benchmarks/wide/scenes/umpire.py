"""The umpire's rulings, the links that bring people in, and a campaign that is set aside."""

from unittest.mock import patch

from django.utils import timezone
from msgspec.structs import replace

from campaign_site.journal.models import Turn
from campaign_site.turns.failures import count_failure
from campaign_site.umpire.acts.history import FURTHEST_BACK
from tests.benchmarks.inputs import briefing
from tests.benchmarks.wide import mail
from tests.benchmarks.wide.places import Place


def amendments(site):
    for at in (Place(site, "long"), Place(site, "hexes")):
        ours, theirs, (canton, *_) = at.seat.state.key, at.rival.state.key, at.open_ground()
        at.agree("war")
        yield at.rule("umpire:award", state=ours, glory=1)
        yield at.rule("umpire:score", state=ours, board="glory", points=1)
        yield at.rule("umpire:treaty", state=ours, other=theirs, standing="peace")
        yield at.rule("umpire:owner", canton=canton, owner=ours)
        yield at.rule("umpire:ending", last_turn=at.turn.number + 10, overtime=1)
        yield at.rule("umpire:legion", query={"legion": at.legion.id}, men=4_321)
        yield at.rule("umpire:raise", name="Reserve", serves=at.seat.pk, canton=canton)
        yield at.rule("umpire:drop", query={"seat": at.rival.pk})
        yield at.rule("umpire:undo")
    at = Place(site, "long")
    furthest = max(1, at.turn.number - FURTHEST_BACK + 5)
    yield at.rule("umpire:undo", first=furthest).but("many turns")
    yield at.rule("umpire:announce").then()
    yield mail.latest("ruling")


def transfer(site):
    plan = briefing(site.size.map)
    first, *others = plan.states
    shared = replace(plan, states=(replace(first, commands=("North", "South")), *others))
    at = Place(site, "hexes", site.played(shared, 1))
    yield at.get("umpire:transfer", who="umpire", legion=plan.legions[0].id)
    yield at.rule("umpire:transfer", query={"legion": plan.legions[0].id})


def clock(site):
    at = Place(site, "long")
    yield at.rule("umpire:close")
    yield at.rule("umpire:extend", amount=1, unit="days")
    yield at.rule("umpire:schedule")
    yield at.rule("umpire:pause").then()
    yield at.rule("umpire:resume")


def seats(site):
    at = Place(site, "long")
    seat, newcomer = {"seat": at.rival.pk}, {"who": "outsider"}
    yield at.rule("umpire:mandate", query=seat).then()
    yield at.get("play:game", who="umpire", **{"as": at.rival.pk}).but("for a seat")
    yield at.rule("umpire:replace", query=seat, by="bot").but("bot")
    yield at.rule("umpire:replace", query=seat, by="link").then()
    token = at.campaign.summonses.get().token
    yield at.get("umpire:summons", token, **newcomer)
    yield at.post("umpire:withdraw", token, who="umpire")
    yield at.post("umpire:summons", token, **newcomer).then()
    yield mail.latest("relieved")
    yield mail.latest("substitute")
    yield at.rule("umpire:invite")
    at.campaign.umpires.add(fellow := site.stage.people["replaced"])
    yield at.get("umpire:dismiss", who="umpire", umpire=fellow.pk)
    yield at.rule("umpire:dismiss", query={"umpire": fellow.pk})


def set_aside(site):
    at = Place(site, "long")
    earlier = Turn.MOST_FAILURES - 1
    Turn.objects.filter(pk=at.turn.pk).update(failures=earlier, due=timezone.now())
    with patch("campaign_site.turns.failures.logger"):
        count_failure(at.turn.pk, earlier)
    yield mail.latest("set_aside")
    yield at.get("health:set_aside")
    yield at.post("health:set_aside", who="umpire")


SCENES = [amendments, transfer, clock, seats, set_aside]

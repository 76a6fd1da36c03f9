"""A battle fought on the table: its date, its result, an appeal, and the umpire's corrections."""

from datetime import timedelta

from django.utils import timezone

from campaign_site.journal.visits import Visit
from campaign_site.tabletop.engagements import open_battles
from rules.codec import encode
from rules.field.engagements import Report
from tests.benchmarks.wide import mail
from tests.benchmarks.wide.places import Place

DEED = {"glory": 3, "deed": "Held the bridge"}
# The turns that an amended report has to take again.
LATER = 5


def _seal(at):
    return open_battles(Visit(at.table.sitting, at.seat.player))[0].seal


def _fight(at, key, losses):
    """From the engagement to a result that counts."""
    for page in ("tabletop:engagement", "tabletop:sheet", "tabletop:result"):
        yield at.get(page, key)
    for page in ("tabletop:battles", "api:battles", "play:game", "play:needs"):
        yield at.get(page).but("engaged")
    yield at.rule("tabletop:settle", key)

    date = (timezone.now() + timedelta(days=7)).replace(second=0, microsecond=0).isoformat()
    yield at.post("tabletop:book", key, date=date)
    yield at.post("api:book", key, date=date).then()
    yield at.post("tabletop:date", key, who="rival", seen=date)
    yield at.post("api:answer_date", key, who="rival", date=date, agree=False)

    typed = {"winner": "attacker"} | {f"lost-{legion}": men for legion, men in losses.items()}
    yield at.post("tabletop:result", key, **typed).but("checked").as_page()
    yield at.post("tabletop:result", key, send="", **typed)
    yield at.rule("tabletop:result", key, send="", **typed).but("umpire")
    yield at.post("api:result", key, seal=_seal(at), winner="attacker", losses=losses).then()
    yield mail.latest("table")
    yield at.get("tabletop:engagement", key, who="rival").but("reported")
    answer = {"who": "rival", "seal": _seal(at)}
    for door in ("tabletop", "api"):
        yield at.post(f"{door}:dispute", key, objection="We lost fewer.", **answer)
    yield at.post("tabletop:confirm", key, **answer)
    yield at.post("api:confirm", key, **answer).then()


def battle(site):
    at = Place(site, "long")
    engagement = at.engage("tabletop")
    key, canton, losses = engagement.id, engagement.canton, dict.fromkeys(engagement.legions, 1_200)
    yield from _fight(at, key, losses)
    report, turn, state = at.turn.head.number, at.turn.number, at.seat.state.key
    yield at.post("tabletop:fought", turn, key, state=state, **DEED)
    umpires = list(at.campaign.umpires.all())
    at.campaign.umpires.clear()
    yield at.post("api:appeal", turn=turn, battle=key, state=state, **DEED).then()
    petition = at.campaign.petitions.get().pk
    yield at.get("tabletop:fought", turn, key)
    yield at.get("api:appeals").but("appealed")
    yield at.post("tabletop:vote", petition, who="rival", vote="for")
    yield at.post("api:vote_on_appeal", petition, who="rival", aye=True)
    at.campaign.umpires.set(umpires)
    yield at.rule("tabletop:rule", petition, glory=3)
    at.play(2)
    at.campaign.umpires.clear()
    yield at.post("api:count", petition)
    at.campaign.umpires.set(umpires)

    at.play(LATER - 2)
    yield at.get("umpire:reports", who="umpire").but("reported")
    yield at.get("umpire:report", who="umpire", report=report)
    amend = at.rule("umpire:report", query={"report": report}, winner="draw")
    yield amend.but("shown").as_page()
    shown = encode(Report(canton, "draw", losses)).decode()
    yield amend.but(fields=amend.fields | {"shown": shown})


SCENES = [battle]

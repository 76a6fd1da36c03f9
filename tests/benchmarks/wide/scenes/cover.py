"""A seat on holiday or on offer, and the votes of a campaign with no umpire."""

from datetime import timedelta

from django.utils import timezone

from campaign_site.orders.models import Order, Sheet
from campaign_site.turns.attendance import MISSES_BEFORE_CARETAKER
from tests.benchmarks.wide import mail
from tests.benchmarks.wide.places import Place


def absence(site):
    at = Place(site, "long")
    yield at.post("cover:offer", reason="Flu").then()
    yield at.post("cover:withdraw")
    yield at.post("cover:holiday", back=timezone.localdate() + timedelta(days=7)).then()
    yield at.post("cover:back")


def _last_aye(at):
    """Has others vote for the latest motion, until the rival's vote would carry it."""
    motion = at.campaign.motions.latest("pk")
    voters = at.campaign.seats.exclude(pk=motion.seat_id).filter(player__isnull=False)
    others = voters.exclude(pk__in=[at.seat.pk, at.rival.pk])[: voters.count() // 2 - 1]
    motion.votes |= {str(seat.player_id): True for seat in others}
    motion.save()
    return motion.pk


def votes(site):
    at = Place(site, "long")
    at.campaign.umpires.clear()
    absent = at.campaign.seats.exclude(pk__in=[at.seat.pk, at.rival.pk]).first()
    at.campaign.seats.filter(pk=absent.pk).update(missed=MISSES_BEFORE_CARETAKER)
    Order.objects.filter(sheet__turn=at.turn, sheet__seat=absent).delete()
    Sheet.objects.filter(turn=at.turn, seat=absent).update(replies="[]", ready=False)
    yield at.say("move", kind="extend", extension="1 day", reason="Flu")
    for kind in ("extend", "reassign", "pause", "resume", "drop"):
        yield at.get(f"cover:{kind}", seat=absent.pk)
        yield at.post(f"cover:{kind}", query={"seat": absent.pk}, reason="Flu").then()
        if kind == "extend":
            yield mail.latest("motion")
            yield from (at.get(page).but("voting") for page in ("cover:clock", "api:motions"))
        motion = _last_aye(at)
        yield at.post("api:vote", motion, who="rival", aye=True).but(kind)
        yield at.post("cover:vote", who="rival", motion=motion, aye=True).but(kind).then()


SCENES = [absence, votes]

"""Reporting a message, which shows that one message to someone who can take it down."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils import timezone

from campaign_site.campaigns.refusals import RefusedError, TooOftenError
from campaign_site.journal.bells import Reader
from campaign_site.journal.visits import Visit
from campaign_site.press import parties, pigeonholes
from campaign_site.press.letters import tell_later, tell_operators
from campaign_site.press.markup import tidied
from campaign_site.press.models import Complaint, Message
from campaign_site.press.reading import find
from campaign_site.press.sending import writer

LONGEST_REASON = 500
MOST_A_DAY = 20


def goes_to_operator(visit: Visit, message: Message) -> bool:
    """With no umpire, or about the umpire's own words."""
    return message.sender == parties.UMPIRE or not visit.sitting.impartial_umpires


def report(visit: Visit, key: str, reason: str) -> None:
    """Callers hold the campaign's lock."""
    reporter, message = writer(visit), find(visit, key)
    if message.sender == parties.party_of(reporter):
        raise RefusedError("That message is your own.")
    theirs = Complaint.objects.filter(reporter=reporter.player)
    if theirs.filter(message=message).exists():
        return
    if theirs.filter(made__gt=timezone.now() - timedelta(days=1)).count() >= MOST_A_DAY:
        raise TooOftenError(f"You have reported {MOST_A_DAY} messages today. Mute their sender.")
    complaint = message.complaints.create(
        reporter=reporter.player,
        signature=parties.signature_of(reporter),
        reason=tidied(reason, LONGEST_REASON),
        for_operator=goes_to_operator(visit, message),
    )
    if complaint.for_operator:
        tell_operators()
        return
    umpires = [Reader(u, None) for u in visit.sitting.impartial_umpires if u != reporter.player]
    pigeonholes.ring(visit.campaign, [(umpire, parties.REPORTED) for umpire in umpires])
    tell_later(visit.campaign, umpires)


def for_umpire(visit: Visit) -> QuerySet[Complaint]:
    if visit.is_proxy or not visit.is_impartial:
        raise PermissionDenied
    theirs = Complaint.objects.filter(message__campaign=visit.campaign, for_operator=False)
    return theirs.select_related("message").order_by("settled", "-pk")


def settle(complaints: QuerySet[Complaint], *, strike: bool) -> None:
    """Strikes the messages out for all their readers, or lets them stand."""
    Message.objects.filter(complaints__in=complaints).update(struck=strike)
    complaints.update(settled=True)

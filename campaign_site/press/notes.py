"""A player's private notes. Whatever writes needs the campaign's lock."""

from django.db.models import QuerySet

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.visits import Visit
from campaign_site.press.markup import rendered, tidied
from campaign_site.press.models import Note
from campaign_site.press.parties import key_for
from campaign_site.press.sending import writer

MOST = 500


def notes_of(visit: Visit) -> QuerySet[Note]:
    return visit.campaign.notes.filter(player=writer(visit).player).order_by("-pk")


def add(visit: Visit, text: str, token: str = "") -> None:
    """A second call with the same `token` and text adds nothing more."""
    player, text = writer(visit).player, tidied(text)
    key = key_for(visit.campaign, player, token and f"{token}/{text}")
    if notes_of(visit).exclude(key=key).count() >= MOST:
        raise RefusedError(f"You have {MOST} notes. Delete one first.")
    said = {"text": text, "html": rendered(text, visit.sitting), "turn": visit.turn.number}
    visit.campaign.notes.get_or_create(player=player, key=key, defaults=said)


def rewrite(visit: Visit, key: str, text: str) -> None:
    text = tidied(text)
    if not notes_of(visit).filter(key=key).update(text=text, html=rendered(text, visit.sitting)):
        raise RefusedError("That note has been deleted.")


def delete(visit: Visit, key: str) -> None:
    notes_of(visit).filter(key=key).delete()

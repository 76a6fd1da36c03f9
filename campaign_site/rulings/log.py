"""Writing the log. Callers hold the campaign's lock."""

from collections.abc import Iterable
from datetime import datetime

from campaign_site.campaigns.models import new_secret
from campaign_site.journal.models import Step
from campaign_site.journal.sitting import Sitting
from campaign_site.notices.models import Notice
from campaign_site.notices.outbox import queue
from campaign_site.rulings.forms import RulingForm
from campaign_site.rulings.models import Ruling, running_deadline
from rules.world.ids import StateId


def log_ruling(
    form: RulingForm,
    summary: str,
    readers: Iterable[StateId] | None = None,
    step: Step | None = None,
    *,
    heading: str = "Ruling",
    notes: dict[StateId, list[str]] | None = None,
) -> Ruling:
    """Logs what has just been done, and mails its readers. With None, everyone may read it."""
    ruling = Ruling(
        token=form.cleaned_data["token"],
        umpire=form.visit.player,
        heading=heading,
        summary=summary,
        reason=form.cleaned_data["reason"],
        readers=None if readers is None else sorted(set(readers)),
        notes=notes or {},
        old_deadline=form.old_deadline,
        step=step,
    )
    return publish(form.visit.sitting, ruling)


def proclaim(
    sitting: Sitting, by: str, summary: str, reason: str, old_deadline: datetime | None
) -> Ruling:
    """Logs and mails to everyone what has just been done by someone other than an umpire."""
    ruling = Ruling(
        token=new_secret(),
        by=by,
        heading="Notice",
        summary=summary,
        reason=reason,
        old_deadline=old_deadline,
    )
    return publish(sitting, ruling)


def publish(sitting: Sitting, ruling: Ruling) -> Ruling:
    ruling.campaign, ruling.turn = sitting.campaign, sitting.turn.number
    ruling.new_deadline = running_deadline(sitting.turn)
    ruling.save()
    readers = ruling.readers
    seats = (seat for seat in sitting.seats if readers is None or seat.state.key in readers)
    players = [seat.player for seat in seats if seat.player] + sitting.impartial_umpires
    about = {"campaign": sitting.campaign.pk, "ruling": ruling.pk}
    # One that took no step outlives an undo, and so must its mail.
    topic = ruling.step.topic if ruling.step else ""
    if not sitting.campaign.solo:
        queue(
            Notice(kind="ruling", player=player, about=about, topic=topic)
            for player in players
            if player != ruling.umpire
        )
    return ruling

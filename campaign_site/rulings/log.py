from collections.abc import Iterable

from campaign_site.journal.models import Step
from campaign_site.rulings.forms import RulingForm
from campaign_site.rulings.models import Ruling
from campaign_site.turns.opening import tell
from rules.world.ids import StateId


def log_ruling(
    form: RulingForm,
    summary: str,
    readers: Iterable[StateId] | None = None,
    step: Step | None = None,
) -> Ruling:
    """Logs what has just been done, and mails its readers. With None, everyone may read it."""
    visit, sitting = form.visit, form.visit.sitting
    states = None if readers is None else sorted(set(readers))
    ruling = Ruling.objects.create(
        campaign=visit.campaign,
        token=form.cleaned_data["token"],
        umpire=visit.player,
        turn=sitting.turn.number,
        summary=summary,
        reason=form.cleaned_data["reason"],
        readers=states,
        step=step,
    )
    seats = (seat for seat in sitting.seats if states is None or seat.state.key in states)
    players = [seat.player for seat in seats if seat.player and seat.player != visit.player]
    tell(sitting, "ruling", players, ruling=ruling.pk)
    return ruling

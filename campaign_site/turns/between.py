"""Steps between closings: reports, rulings, resignations. Callers hold the campaign's lock."""

from django.utils.text import capfirst

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.models import Step
from campaign_site.journal.sitting import Sitting
from campaign_site.journal.writing import append
from campaign_site.orders.sheets import read_sheets, set_ready
from campaign_site.turns.clock import rewind
from campaign_site.turns.hooks import note_departures
from campaign_site.turns.opening import end_if_over, tell
from rules import view
from rules.world.ids import StateId
from rules.world.play import IllegalStepError
from rules.world.play import Step as Move
from rules.world.position import World


def take_step(sitting: Sitting, said: Move) -> Step:
    """It deletes no saved order, but clears Ready for those it affects."""
    if sitting.campaign.is_gathering:
        raise RefusedError("The campaign has not begun.")
    before = sitting.world
    try:
        head = append(sitting, said)
    except IllegalStepError as error:
        raise RefusedError(f"{capfirst(str(error))}.") from None
    note_departures(sitting, before)
    if end_if_over(sitting):
        rewind(sitting, head=head, deadline=None, paused=None)
        tell(sitting, "ended")
        return head
    affected = {s for s in before.states if _outlook(before, s) != _outlook(sitting.world, s)}
    sheets = read_sheets(sitting)
    set_ready([sheet for sheet in sheets.values() if sheet.seat.state.key in affected], False)
    rewind(sitting, sheets, head=head)
    return head


def _outlook(world: World, state: StateId) -> tuple[object, ...]:
    """What a state's orders rest on. Taken from its view, so that losing Ready leaks nothing."""
    seen = view(world, state)
    return seen.states[state], seen.treaties, seen.owners, seen.garrisons, seen.legions

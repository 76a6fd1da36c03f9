"""Steps between closings: reports, rulings, resignations. Callers hold the campaign's lock."""

from functools import cache
from operator import ne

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
from rules.world.play import IllegalStepError, witnessed
from rules.world.play import Step as Move
from rules.world.position import View


def take_step(sitting: Sitting, said: Move) -> Step:
    """Saved orders stay. Whoever now faces a different position is no longer ready."""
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

    @cache
    def views(state: StateId | None) -> tuple[View, View]:
        return view(before, state), view(sitting.world, state)

    def is_aware(state: StateId | None) -> bool:
        return bool(witnessed(dispatches, state)) or ne(*views(state))

    def is_affected(state: StateId) -> bool:
        was, now = views(state)
        return _outlook(was, state) != _outlook(now, state)

    dispatches, sheets, due = head.dispatches, read_sheets(sitting), sitting.turn.due
    aware = None if is_aware(None) else set(filter(is_aware, before.states))
    undone = [s for s in sheets.values() if s.ready and is_affected(s.seat.state.key)]
    set_ready(undone, False)
    rewind(sitting, sheets, head=head, among=aware)
    if aware is not None and (undone or sitting.turn.due != due):
        # All can see how many are ready. To them it is as if a player had thought again.
        sitting.turn.change()
    return head


def _outlook(seen: View, state: StateId) -> tuple[object, ...]:
    """What a state's orders rest on. Taken from its view, so that losing Ready leaks nothing."""
    return (
        seen.settings,
        seen.states[state],
        seen.treaties,
        seen.owners,
        seen.garrisons,
        seen.legions,
    )

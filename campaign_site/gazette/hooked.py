from campaign_site.gazette.dispatches import last_sent
from campaign_site.gazette.models import Communique
from campaign_site.journal.sitting import Sitting
from campaign_site.turns.hooks import follows_undo


@follows_undo
def keep_dispatches(sitting: Sitting) -> None:
    """Like its orders, a reopened turn's dispatches are kept, and can be changed again."""
    turn = sitting.turn
    sent = last_sent(sitting.campaign.turns.filter(number=turn.number).exclude(pk=turn.pk))
    Communique.objects.bulk_create(
        Communique(turn=turn, seat_id=each.seat_id, text=each.text) for each in sent
    )

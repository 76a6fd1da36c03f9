from campaign_site.cover.voting import THE_VOTE, note_open_votes
from campaign_site.orders.desk import GREETERS, Desk


def end_challenges(desk: Desk) -> None:
    """A player who comes back before anyone has taken their seat keeps it."""
    campaign, seat = desk.visit.campaign, desk.visit.seat
    if seat and seat.challenged:
        campaign.motions.filter(seat=seat).update(settled=True)
        campaign.summonses.filter(seat=seat, by=THE_VOTE).delete()
        seat.challenged = False
        seat.save(update_fields=["challenged"])
        note_open_votes(desk)


GREETERS.append(end_challenges)

from collections.abc import Iterator

from campaign_site.cover.ballots import open_ballots
from campaign_site.orders.desk import Desk
from campaign_site.play.needs import Need, finds_needs


@finds_needs
def votes_to_cast(desk: Desk) -> Iterator[Need]:
    for ballot in open_ballots(desk):
        if ballot.may_vote and ballot.own_vote is None:
            url = desk.visit.url("cover:clock")
            yield Need(f"Vote: {ballot.motion}", url, "It needs a majority of the players.")

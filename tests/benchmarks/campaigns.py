"""Campaigns on the site in which every seat is a person's, so no bot thinks."""

from django.utils import timezone

from campaign_site.campaigns.models import Campaign
from campaign_site.journal.models import Turn
from campaign_site.journal.sitting import locked
from campaign_site.orders.sheets import read_sheets
from campaign_site.turns.closing import close_if_due
from tests.benchmarks.inputs import briefing, random_closing
from tests.site.campaigns import Table


class RandomTable(Table):
    def __init__(self, size, seed, turn=1):
        super().__init__(briefing(size))
        self.seed = seed
        Campaign.objects.filter(pk=self.campaign.pk).update(seed=seed)
        self.play_to(turn)

    def play_to(self, turn):
        while self.turn.number < turn:
            self.write(self.choices())
            assert close_if_due(self.run_out())

    def choices(self):
        return random_closing(self.world, self.seed)

    def write(self, closing, but_orders_of=()):
        """Straight onto the sheets."""
        with locked(self.campaign.slug) as sitting:
            for sheet in read_sheets(sitting).values():
                state = sheet.seat.state.key
                sheet.write_replies(closing.replies[state])
                if state not in but_orders_of:
                    sheet.write(dict(enumerate(closing.orders[state], 1)))

    def run_out(self):
        """Brings the deadline to now, and returns the turn's id."""
        turn, now = self.turn.pk, timezone.now()
        Turn.objects.filter(pk=turn).update(deadline=now, due=now)
        return turn

"""What a campaign's Discord channel has yet to hear: only what everyone knows, by states."""

from itertools import groupby

from django.conf import settings

from campaign_site.heralds.discord import pack, plain
from campaign_site.heralds.models import Webhook
from campaign_site.journal.models import Step
from campaign_site.journal.sitting import Sitting
from campaign_site.reports.wording import Teller
from campaign_site.rulings.models import Ruling
from rules import view
from rules.world.play import witnessed

MOST_MESSAGES = 4


class Bulletin:
    """It is worded from what the webhook has been told, so a delay makes nothing stale."""

    def __init__(self, webhook: Webhook, sitting: Sitting) -> None:
        self.webhook, self.sitting = webhook, sitting
        self.campaign, self.turn = sitting.campaign, sitting.turn
        fresh = Ruling.public_news().filter(campaign=self.campaign, pk__gt=webhook.told_ruling)
        self.announcements = list(fresh.order_by("pk"))
        self.clock = self._clock()
        self.is_correction = not sitting.live_steps.filter(number=webhook.told_step).exists()

    @property
    def told(self) -> dict[str, object]:
        """The webhook's fields, once this has been posted."""
        return {
            "told_step": self.turn.head.number,
            "told_ruling": max([self.webhook.told_ruling, *(r.pk for r in self.announcements)]),
            "told_clock": self.clock,
        }

    def messages(self) -> list[str]:
        news = [f"The umpire announces: {plain(each.reason)}" for each in self.announcements]
        news = self._correction() + news + self._news()
        if not news and self.clock == self.webhook.told_clock:
            return []
        link = f"<{settings.SITE_URL}{self.campaign.get_absolute_url()}>"
        messages = pack([f"**{plain(self.campaign.name)}** {link}", self.clock, *news])
        if len(messages) > MOST_MESSAGES:
            return [*messages[: MOST_MESSAGES - 1], f"There is more in the report: {link}"]
        return messages

    def _clock(self) -> str:
        turn = self.turn
        if self.campaign.is_gathering:
            return "Players are gathering."
        if self.campaign.is_over:
            return "The campaign is over."
        if turn.paused:
            return f"Turn {turn.number} is paused."
        if not turn.deadline:
            return f"Turn {turn.number} closes when all are ready."
        # Discord shows these in each reader's own time zone.
        at = int(turn.deadline.timestamp())
        return f"Turn {turn.number} closes <t:{at}:F> (<t:{at}:R>), or sooner if all are ready."

    def _correction(self) -> list[str]:
        if not self.is_correction:
            return []
        told = self.sitting.live_steps.filter(number__lt=self.webhook.told_step)
        kept = told.values_list("kind", "turn").last()
        turn = kept[1] + (kept[0] == "turn") if kept else 0
        return [
            f"**Correction.** The umpire has taken play back to a point in turn {max(turn, 1)}. "
            "What was posted of events since then no longer stands."
        ]

    def _news(self) -> list[str]:
        """After a long silence, only that of the latest closed turn and the open one."""
        sitting = self.sitting
        untold = sitting.live_steps.filter(
            number__gt=self.webhook.told_step,
            number__lte=self.turn.head.number,
            turn__gte=self.turn.number - 1,
        )
        steps: list[Step] = list(untold.defer("snapshot", "input", "points"))
        if not steps or not steps[0].parent:
            return []
        worlds = sitting.world_after(steps[0].parent), sitting.world
        teller = Teller(self.campaign.words, *(view(world, None) for world in worlds))
        lines = []
        for number, run in groupby(steps, lambda step: step.turn):
            taken = list(run)
            events = [event for step in taken for event in witnessed(step.dispatches, None)]
            news = [f"- {plain(sentence)}" for sentence in teller.sentences(events)]
            if any(step.kind == "turn" for step in taken):
                lines.append(f"**Turn {number} has closed.**")
            elif news:
                lines.append(f"**In turn {number}:**")
            lines += news
        return lines

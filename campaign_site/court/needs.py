from collections.abc import Iterator

from campaign_site.court.questions import asked_at
from campaign_site.orders.desk import Desk
from campaign_site.play.needs import Need, finds_needs


@finds_needs
def unanswered_questions(desk: Desk) -> Iterator[Need]:
    for asked in asked_at(desk):
        # The duel's pages ask for a champion themselves.
        if not asked.reply and asked.question.kind != "champion":
            yield Need(asked.text, asked.url, asked.silence)

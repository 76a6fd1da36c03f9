"""The court's concerns, as one."""

from collections.abc import Iterator

from rules.bots.agenda import Motion
from rules.bots.court import armourer, herald, sorcerer, steward
from rules.bots.court.counsel import Counsel
from rules.bots.outlook import Outlook

CONCERNS = (
    steward.tribute,
    steward.powers,
    steward.bids,
    armourer.attachments,
    armourer.rescues,
    armourer.cards,
    armourer.lessons,
    sorcerer.rituals,
    sorcerer.events,
    herald.provocations,
    herald.feuds,
)


def motions(counsel: Counsel, _: Outlook) -> Iterator[Motion]:
    for concern in CONCERNS:
        yield from concern(counsel)

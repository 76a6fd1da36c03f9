"""What still needs a visitor. Each app's `needs` module adds its own to the one list."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from campaign_site.orders.desk import Desk
from campaign_site.orders.marches import HALTS


class Need(NamedTuple):
    text: str
    url: str
    # What happens if they say nothing.
    default: str = ""


Finder = Callable[[Desk], Iterable[Need]]
_FINDERS: list[Finder] = []


def finds_needs(finder: Finder) -> Finder:
    """It runs on every page, so it should query only when the view shows cause."""
    _FINDERS.append(finder)
    return finder


def needs_of(desk: Desk) -> list[Need]:
    if not desk.visit.campaign.is_running:
        return []
    return [need for finder in _FINDERS for need in finder(desk)]


@finds_needs
def unanswered_proposals(desk: Desk) -> Iterator[Need]:
    for proposal in desk.proposals:
        if not desk.answer_to(proposal):
            text = desk.teller.say("proposal", proposal.kind, proposal)
            yield Need(text, desk.visit.url("play:diplomacy"), "Silence refuses it.")


@finds_needs
def halted_marches(desk: Desk) -> Iterator[Need]:
    if not desk.may_order or desk.sheet.ready:
        return
    ordered = {getattr(order, "legion", None) for order in desk.orders}
    for march in desk.sheet.marches:
        if march.ending in HALTS and march.legion not in ordered:
            url = desk.visit.url("play:choose", legion=march.legion)
            yield Need(march.news(desk.teller), url, "It stays where it is.")

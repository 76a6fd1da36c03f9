"""The bazaar, the vault and combat cards."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign_site.court.pages import court_page, show
from campaign_site.court.steward import Quote, Steward
from campaign_site.court.wares import Bearer, bearer
from rules.court.attachments import Attach, MakeCard, Recall
from rules.court.bazaar import Bid, least_bid, mustering_grounds
from rules.court.items import VAULT, Holder, belongings, holders
from rules.world.catalogue.purse import RESOURCES, Purse, Resource
from rules.world.households import Lot
from rules.world.pieces import Item


class Stall(NamedTuple):
    lot: Lot
    least: Purse
    # Each resource, with the least that may be bid and what is.
    amounts: list[tuple[Resource, int, int]]
    quote: Quote | None


def _stall(steward: Steward, lot: Lot) -> Stall:
    least = least_bid(steward.view, lot.entry)
    bids = (x for x in steward.desk.orders if isinstance(x, Bid) and x.lot == lot.entry)
    bid = next(bids, Bid(lot.entry, *least.amounts))
    amounts = list(zip(RESOURCES, least.amounts, bid.amount.amounts, strict=True))
    return Stall(lot, least, amounts, steward.quote(bid))


@require_safe
@court_page
def bazaar(request: HttpRequest, steward: Steward) -> HttpResponse:
    assert steward.view.court
    stalls = [_stall(steward, lot) for lot in steward.view.court.bazaar]
    titles = steward.words["legions"], "praetors", "artifacts", "relics"
    shelves = [
        (title, stocked)
        for title, (wares, _) in zip(titles, steward.codex.shelves, strict=True)
        if (stocked := [each for each in stalls if each.lot.entry in wares])
    ]
    crowded = not mustering_grounds(steward.after, steward.state)
    return show(request, steward, "bazaar.html", shelves=shelves, crowded=crowded)


def _bearers(steward: Steward) -> list[Bearer]:
    """Each with what it would bear after the orders given, if it would outlast them."""
    view, after, state = steward.view, steward.after, steward.state
    lasting = holders(after, state)
    return [bearer(after if x in lasting else view, state, x) for x in holders(view, state)]


def _moves(
    steward: Steward, item: Item, source: Holder, bearers: list[Bearer]
) -> list[tuple[str, Quote]]:
    """Wherever an item might go. Those places that would now turn it away come last."""
    others = (each for each in bearers if each.holder != source)
    moves = [(f"To {x.name}", steward.quote(Attach(item.entry, *x.holder))) for x in others]
    if source != VAULT:
        moves.append(("Back to the vault", steward.quote(Recall(item.entry))))
    possible = [(label, quote) for label, quote in moves if quote]
    return sorted(possible, key=lambda move: bool(move[1].account.failure))


@require_safe
@court_page
def vault(request: HttpRequest, steward: Steward) -> HttpResponse:
    bearers = _bearers(steward)
    names = {each.holder: each.name for each in bearers} | {VAULT: ""}
    items = [
        (item, names[holder], _moves(steward, item, holder, bearers))
        for item, holder in belongings(steward.view, steward.state)
        if item.kind not in ("card", "event")
    ]
    return show(request, steward, "vault.html", items=items, bearers=bearers)


@require_safe
@court_page
def cards(request: HttpRequest, steward: Steward) -> HttpResponse:
    """For one bearer at a time, at first one with room."""
    bearers, after, state = _bearers(steward), steward.after, steward.state
    chosen = min(bearers, key=lambda x: (x.key != request.GET.get("on"), not x.free), default=None)
    wrath, grade = after.household(state).level("wrath"), max(0, after.boon(state, "card_strength"))
    printed = sorted(steward.codex.catalogue.cards.items(), key=lambda each: each[1].wrath)
    known = [
        (Item("card", key, state, grade), steward.quote(MakeCard(key, *chosen.holder)))
        for key, card in printed
        if chosen and card.wrath <= wrath
    ]
    locked = [(key, card) for key, card in printed if card.wrath > wrath]
    return show(
        request, steward, "cards.html", bearers=bearers, chosen=chosen, known=known, locked=locked
    )

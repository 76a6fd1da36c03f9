"""The hall, where questions are answered, and the actions that every room shares."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.court.pages import court_page, go_back, save, show
from campaign_site.court.questions import asked_at, asked_on
from campaign_site.court.steward import Steward
from campaign_site.orders.forms import OrderForm, ReplyForm, SlotForm
from rules.court.orders import CourtOrder
from rules.court.tribute import MOST_OFFERED, DemandTribute, KeepTribute
from rules.rehearsal import refusal
from rules.world.households import Offer


class TributeForm(SlotForm):
    cards = forms.TypedMultipleChoiceField(
        choices=[(card, card) for card in range(MOST_OFFERED)], coerce=int, required=False
    )


@require_safe
@court_page
def hall(request: HttpRequest, steward: Steward) -> HttpResponse:
    questions = asked_at(steward.desk)
    return show(
        request,
        steward,
        "hall.html",
        waiting=[asked for asked in questions if not asked.reply],
        answered=[asked for asked in questions if asked.reply],
        quote=steward.quote(DemandTribute()),
    )


@require_POST
@court_page
def give(request: HttpRequest, steward: Steward) -> HttpResponse:
    said = OrderForm(request.POST).read()
    return save(request, steward, said["order"], said["slot"])


@require_safe
@court_page
def quote(request: HttpRequest, steward: Steward) -> HttpResponse:
    """The price of an order that is still being typed."""
    form, desk = OrderForm(request.GET), steward.desk
    if not form.is_valid() or not isinstance(order := form.cleaned_data["order"], CourtOrder):
        return show(request, steward, "quote.html#terms", fault="Each needs a whole number.")
    if problem := refusal(steward.view, desk.command, order):
        return show(request, steward, "quote.html#terms", fault=desk.teller.problem(problem))
    return show(request, steward, "quote.html#terms", quote=steward.quote(order))


@require_POST
@court_page
def clear(request: HttpRequest, steward: Steward) -> HttpResponse:
    said = SlotForm(request.POST).read()
    steward.desk.clear(said["turn"], said["slot"])
    return go_back(request, steward, f"Slot {said['slot']} is free.")


@require_POST
@court_page
def reply(request: HttpRequest, steward: Steward) -> HttpResponse:
    said = ReplyForm(request.POST).read()
    steward.desk.reply(said["turn"], said["reply"])
    asked = asked_on(steward.desk, said["reply"].topic)
    news = f"Your answer: {asked.said}." if asked else "Saved."
    return go_back(request, steward, f"{news} You may change it until the turn closes.")


@require_POST
@court_page
def tribute(request: HttpRequest, steward: Steward) -> HttpResponse:
    said = TributeForm(request.POST).read()
    kept = KeepTribute(said["slot"], tuple(sorted(set(said["cards"]))))
    asked = asked_on(steward.desk, kept.topic)
    offer = asked and asked.question.about
    if isinstance(offer, Offer) and len(kept.cards) != offer.keep:
        raise RefusedError(f"Tick {offer.keep} of the cards. You ticked {len(kept.cards)}.")
    steward.desk.reply(said["turn"], kept)
    return go_back(request, steward, "Kept. It can pay for this turn’s orders.")

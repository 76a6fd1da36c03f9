"""Building an avatar, and raising its powers."""

from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaign_site.court.pages import court_page, go_back, show
from campaign_site.court.questions import asked_on
from campaign_site.court.steward import Quote, Steward
from campaign_site.orders.forms import TurnForm
from rules.court.powers import ChooseAvatar, RaisePower, power_price
from rules.rehearsal import reply_refusal
from rules.world.catalogue.codex import Codex
from rules.world.catalogue.entries import POWERS, TOP_LEVEL, Power, PowerName
from rules.world.catalogue.purse import Purse


class AvatarForm(TurnForm):
    def __init__(self, codex: Codex, data: Any) -> None:
        super().__init__(data)
        for power in POWERS:
            self.fields[power] = forms.IntegerField(min_value=0, max_value=TOP_LEVEL)
        perks = [(key, key) for key in codex.catalogue.perks]
        self.fields["perks"] = forms.MultipleChoiceField(choices=perks, required=False)

    def build(self) -> ChooseAvatar:
        said = self.read()
        return ChooseAvatar({p: said[p] for p in POWERS if said[p]}, tuple(said["perks"]))


class Rung(NamedTuple):
    level: int
    opens: list[str]
    points: int
    price: Purse
    # "held", "ordered" or "".
    standing: str
    gives_slot: bool


class Ladder(NamedTuple):
    key: PowerName
    power: Power
    level: int
    rungs: list[Rung]
    quote: Quote | None = None


def _ladder(steward: Steward, key: PowerName, level: int, ordered: int = 0) -> Ladder:
    codex = steward.codex
    rungs = [
        Rung(
            rung,
            codex.opens(key, rung, steward.words),
            codex.catalogue.avatar_cost({key: rung}, ()),
            power_price(steward.view, key, rung),
            "held" if rung <= level else "ordered" if rung <= ordered else "",
            codex.catalogue.powers[key].levels[rung - 1].get("slots", 0) > 0,
        )
        for rung in range(1, TOP_LEVEL + 1)
    ]
    return Ladder(key, codex.catalogue.powers[key], level, rungs)


@court_page
def avatar(request: HttpRequest, steward: Steward) -> HttpResponse:
    """A preset in one tap, or any build. Its points are counted as it is changed."""
    desk, codex = steward.desk, steward.codex
    if not (asked := asked_on(desk, "avatar")):
        return redirect(desk.visit.url("court:powers"))
    data = request.POST or (request.GET if "turn" in request.GET else None)
    build = AvatarForm(codex, data).build() if data else asked.reply or asked.question.default
    assert isinstance(build, ChooseAvatar)
    problem = reply_refusal(steward.view, steward.state, build)
    if "save" in request.POST and not problem:
        desk.reply(desk.visit.turn.pk, build)
        return go_back(request, steward, "Your avatar is chosen. Its powers serve this turn.")
    return show(
        request,
        steward,
        "avatar.html#tally" if request.headers.get("HX-Request") else "avatar.html",
        status=422 if "save" in request.POST else 200,
        asked=asked,
        presets=zip(codex.catalogue.presets, asked.answers, strict=True),
        building=bool(data) or build not in asked.question.options,
        build=build,
        ladders=[_ladder(steward, power, build.powers.get(power, 0)) for power in POWERS],
        spent=codex.catalogue.avatar_cost(build.powers, build.perks),
        fault=desk.teller.problem(problem) if problem else "",
    )


@require_safe
@court_page
def powers(request: HttpRequest, steward: Steward) -> HttpResponse:
    held, ordered = steward.answered, steward.after.household(steward.state)
    ladders = [
        _ladder(steward, power, held.level(power), ordered.level(power))._replace(
            quote=steward.quote(RaisePower(power)) if ordered.level(power) < TOP_LEVEL else None
        )
        for power in POWERS
    ]
    return show(
        request, steward, "powers.html", ladders=ladders, asked=asked_on(steward.desk, "avatar")
    )

"""A game's page, for whoever asks."""

from http import HTTPStatus

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign_site.arena import guests
from campaign_site.arena.matches import Match
from campaign_site.arena.models import Chair
from campaign_site.arena.seating import may_begin


def game_page(
    request: HttpRequest,
    match: Match,
    *,
    form: forms.Form | None = None,
    refusal: str = "",
    status: int = HTTPStatus.OK,
    polled: bool = False,
) -> HttpResponse:
    game, contest = match.game, match.contest
    seat = match.seat_of(request.user)
    chair = match.chairs[seat] if seat else None
    if not form and seat and seat in match.awaited:
        form = contest.form(seat, match.names, None)
    context = {
        "game": game,
        "contest": contest,
        "round": match.round,
        "chair": chair,
        "form": form,
        "refusal": refusal,
        "polled": polled,
        "first_sight": game.is_over and chair and _see_result(chair),
        "board": f"arena/{'gathering' if game.is_gathering else contest.board}.html",
        **_company(match, seat),
    }
    if game.is_gathering:
        context |= _gathering(request, match, seat)
    else:
        context |= contest.shown_to(match.onlooker(seat))
    fragment = "#game" if request.headers.get("HX-Request") else ""
    return render(request, f"arena/game.html{fragment}", context, status=status)


def _see_result(chair: Chair) -> bool:
    return chair.wanted and bool(Chair.objects.filter(pk=chair.pk).update(wanted=False))


def _company(match: Match, seat: str | None) -> dict[str, object]:
    names = match.names
    return {
        "people": [names[other] for other in match.chairs],
        "bots": [names[other] for other in match.bots],
        "absent": [names[s] for s, chair in match.chairs.items() if chair.away and s != seat],
        "awaited": [names[other] for other in match.awaited if other != seat],
        "patience_ends": match.game.since + match.game.patience,
    }


def _gathering(request: HttpRequest, match: Match, seat: str | None) -> dict[str, object]:
    origin = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    return {
        "link": origin + match.game.get_absolute_url(),
        "may_begin": may_begin(match, seat),
        "may_play": guests.may_play(request),
        "naming": guests.name_form(request),
    }

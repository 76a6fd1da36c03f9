from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import reselect, reswap, retarget

from campaign_site.arena import guests, moving, seating
from campaign_site.arena.games import CONTESTS
from campaign_site.arena.matches import Match
from campaign_site.arena.models import Game
from campaign_site.arena.pages import game_page
from campaign_site.campaigns.refusals import RefusedError
from campaign_site.players.access import signed_in

Action = Callable[[HttpRequest, str], HttpResponse | None]


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "arena/home.html", {"may_play": guests.may_play(request)})


@never_cache
def new(request: HttpRequest, kind: str) -> HttpResponse:
    if not (contest := CONTESTS.get(kind)):
        raise Http404
    if not guests.may_play(request):
        return redirect_to_login(request.path)
    form, naming = contest.setup_form(), guests.name_form(request)
    if request.method == "POST":
        form = contest.setup_form({f.name: f.initial for f in form} | request.POST.dict())
    if not form.is_valid() or (naming and naming.errors):
        context = {"contest": contest, "form": form, "naming": naming}
        return render(request, "arena/new.html", context)
    player, company = guests.admit(request, naming), form.cleaned_data["company"]
    return redirect(seating.open_game(player, kind, company, form.size(), form.setup()))


@never_cache
@require_safe
def game(request: HttpRequest, code: str) -> HttpResponse:
    return game_page(request, Match.of(code))


@never_cache
@require_safe
def pulse(request: HttpRequest, code: str) -> HttpResponse:
    """An open page asks for news. Having none costs one query and no session."""
    found = get_object_or_404(Game.objects.only("version", "since", "company"), code=code)
    if request.GET.get("seen") == found.pulse:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return game_page(request, Match.of(code), polled=True)


def action(act: Action) -> Callable[[HttpRequest, str], HttpResponse]:
    """Does something to a game, then shows it as it stands, with the reason if it was refused."""

    @never_cache
    @require_POST
    @wraps(act)
    def view(request: HttpRequest, code: str) -> HttpResponse:
        try:
            response = act(request, code)
        except RefusedError as error:
            page = game_page(request, Match.of(code), refusal=str(error), status=error.status)
            # Whatever part was asked for, such as the coach's, the whole game is shown afresh.
            return reswap(reselect(retarget(page, "#game"), "#game"), "outerHTML")
        if response:
            return response
        if request.headers.get("HX-Request"):
            return game_page(request, Match.of(code))
        return redirect("arena:game", code)

    return view


@action
def join(request: HttpRequest, code: str) -> HttpResponse | None:
    found = get_object_or_404(Game, code=code)
    if not guests.may_play(request):
        return redirect_to_login(found.get_absolute_url())
    naming = guests.name_form(request)
    if naming and naming.errors:
        raise RefusedError("You have not been seated. Check your name.")
    seating.join(code, guests.admit(request, naming))
    return None


@action
def begin(request: HttpRequest, code: str) -> None:
    seating.begin(code, signed_in(request))


@action
def leave(request: HttpRequest, code: str) -> HttpResponse:
    seating.leave(code, signed_in(request))
    return redirect("arena:home")


@action
def come_back(request: HttpRequest, code: str) -> None:
    seating.come_back(code, signed_in(request))


@action
def move(request: HttpRequest, code: str) -> HttpResponse | None:
    match, player, meant_for = Match.of(code), signed_in(request), request.POST.get("round", "")
    form = match.contest.form(moving.mover(match, player, meant_for), match.names, request.POST)
    if not form.is_valid():
        status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
        return game_page(request, match, form=form, status=status)
    moving.seal(code, player, meant_for, match.contest.move_in(form))
    return None


@action
def go_on(request: HttpRequest, code: str) -> None:
    meant_for = request.POST.get("round", "")
    moving.go_on(code, signed_in(request), meant_for, to_the_end="skip" in request.POST)


@action
def rematch(request: HttpRequest, code: str) -> HttpResponse:
    if not guests.may_play(request) or not request.user.is_authenticated:
        return redirect_to_login(get_object_or_404(Game, code=code).get_absolute_url())
    return redirect(seating.rematch(code, guests.admit(request)))

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q, Sum
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign_site.campaigns.models import Campaign
from campaign_site.campaigns.refusals import TooOftenError
from campaign_site.lobby.mine import campaigns_of
from campaign_site.players.access import account_required, signed_in, within_limit
from campaign_site.players.leaving import delete_account
from campaign_site.players.models import Player
from campaign_site.standing.archive import archive
from campaign_site.standing.leaderboards import ROWS, entrants, place_of, rows_on
from campaign_site.standing.models import TABLES, Standing
from rules.world.pieces import BOARDS

RESULTS = 20


@require_safe
@account_required
def leaderboard(request: HttpRequest, table: str = "rating") -> HttpResponse:
    if table not in TABLES:
        raise Http404
    everyone = entrants(table)
    page = Paginator(everyone.values_list("pk", flat=True), ROWS).get_page(request.GET.get("page"))
    own = everyone.filter(player=signed_in(request)).first()
    context = {
        "table": table,
        "tables": TABLES,
        "page": page,
        "rows": rows_on(table, page),
        "own_place": own and place_of(table, getattr(own, table)),
    }
    return render(request, "standing/leaderboard.html", context)


@require_safe
@account_required
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk, is_guest=False)
    reader = signed_in(request)
    # Or else a state's missed turn would show on its player's profile.
    told = player.tenures.filter(
        Q(campaign__anonymous=False) | Q(campaign__status=Campaign.Status.OVER)
    )
    turns = told.aggregate(kept=Sum("kept", default=0), missed=Sum("missed", default=0))
    due = turns["kept"] + turns["missed"]
    results = player.results.select_related("campaign").defer("campaign__briefing_json")
    standing = Standing.objects.filter(player=player).first()
    context = {
        "player": player,
        "standing": standing,
        "place": standing and place_of("rating", standing.rating),
        "honours": [(board, getattr(standing, board, 0)) for board in BOARDS],
        "kept": turns["kept"],
        "due": due,
        # Rounded down, so that 100% means every one.
        "share": due and 100 * turns["kept"] // due,
        "page": Paginator(results, RESULTS).get_page(request.GET.get("page")),
        "open_to_reader": set(Campaign.of(reader).values_list("pk", flat=True)),
    }
    return render(request, "standing/profile.html", context)


@require_POST
@never_cache
@login_required
def download(request: HttpRequest) -> FileResponse:
    if not within_limit(request, "download"):
        raise TooOftenError("You have downloaded your data often enough for one hour.")
    return FileResponse(archive(signed_in(request)), as_attachment=True, filename="regency.zip")


class FarewellForm(forms.Form):
    word = forms.CharField(label="Type “delete” to confirm")

    def clean_word(self) -> None:
        if self.cleaned_data["word"].casefold() != "delete":
            raise forms.ValidationError("That is not the word, so nothing has been deleted.")


@never_cache
@login_required
def farewell(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    form = FarewellForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        delete_account(player)
        logout(request)
        messages.success(request, "Your account is deleted.")
        return redirect("lobby:home")
    unfinished = [row for row in campaigns_of(player) if not row.campaign.is_over]
    return render(request, "standing/farewell.html", {"form": form, "unfinished": unfinished})

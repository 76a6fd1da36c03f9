"""The page on which a player makes and revokes tokens."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign_site.api.models import Token
from campaign_site.players.access import account_required, signed_in


class TokenForm(forms.Form):
    name = forms.CharField(
        label="Name a new token", max_length=60, help_text="After the program that will use it."
    )


@never_cache
@account_required
def tokens(request: HttpRequest) -> HttpResponse:
    """A new token is shown in the answer to its POST, so that not even a session holds it."""
    player, secret = signed_in(request), ""
    form = TokenForm(request.POST or None)
    if form.is_valid():
        secret, form = Token.issue(player, form.cleaned_data["name"]), TokenForm()
    context = {"form": form, "secret": secret, "tokens": player.tokens.all()}
    return render(request, "api/tokens.html", context | {"site": settings.SITE_URL})


@require_POST
@account_required
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    if signed_in(request).tokens.filter(pk=pk).delete()[0]:
        messages.success(request, "The token is revoked.")
    return redirect("tokens")

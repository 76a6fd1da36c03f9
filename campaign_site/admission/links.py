"""The links that let a person sign up where that is by invitation.

The session remembers the last one opened, and it is checked afresh at sign-up, so a link that has
expired or been withdrawn meanwhile lets nobody in.
"""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import ResolverMatch, resolve
from django.utils.deprecation import MiddlewareMixin

from campaign_site.admission.models import Invitation
from campaign_site.campaigns.models import Campaign
from campaign_site.umpire.models import Summons

OPENED = "invitation"


def _from_the_operator(token: str) -> bool:
    return Invitation.live().filter(token=token).exists()


def _to_a_gathering(token: str) -> bool:
    campaign = Campaign.objects.filter(invitation=token).first()
    return bool(campaign and campaign.is_gathering and campaign.is_inviting)


def _to_a_running_campaign(slug: str, token: str) -> bool:
    """A guest umpires their own solo campaign, and must not be able to invite themselves."""
    return Summons.live().filter(campaign__slug=slug, campaign__solo=False, token=token).exists()


# By the name of the link's route.
IS_LIVE: dict[str, Callable[..., bool]] = {
    "admission:welcome": _from_the_operator,
    "lobby:invitation": _to_a_gathering,
    "umpire:summons": _to_a_running_campaign,
}


def _admits(link: ResolverMatch | None) -> bool:
    return bool(link and link.view_name in IS_LIVE and IS_LIVE[link.view_name](**link.kwargs))


def live_link(request: HttpRequest) -> ResolverMatch | None:
    link = resolve(request.session[OPENED]) if OPENED in request.session else None
    return link if _admits(link) else None


class RememberInvitationMiddleware(MiddlewareMixin):
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        if not settings.BY_INVITATION:
            raise MiddlewareNotUsed
        super().__init__(get_response)

    def process_view(self, request: HttpRequest, *_: Any) -> None:
        if _admits(request.resolver_match):
            request.session[OPENED] = request.path_info

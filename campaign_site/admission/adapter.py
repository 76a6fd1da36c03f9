from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from campaign_site.admission.links import OPENED, live_link
from campaign_site.admission.models import Invitation
from campaign_site.campaigns.refusals import RefusedError
from campaign_site.notices.accounts import AccountAdapter


class AdmissionAdapter(AccountAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return not settings.BY_INVITATION or bool(live_link(request))

    @transaction.atomic
    def save_user(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if settings.BY_INVITATION and not _use_invitation(request):
            raise RefusedError("Your invitation has just been used or withdrawn. Ask for another.")
        return super().save_user(request, *args, **kwargs)

    def get_signup_redirect_url(self, request: HttpRequest) -> str:
        """Back to the campaign that invited them, whichever way they came to the form."""
        return str(request.session.get(OPENED) or super().get_signup_redirect_url(request))


def _use_invitation(request: HttpRequest) -> bool:
    link = live_link(request)
    if link and link.view_name == "admission:welcome":
        del request.session[OPENED]
        # Of two who send the form at once, only one deletes the row.
        deleted, _ = Invitation.objects.filter(token=link.kwargs["token"]).delete()
        return bool(deleted)
    return bool(link)

from datetime import timedelta
from typing import Any

from allauth.account import app_settings
from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth.base_user import AbstractBaseUser
from django.http import HttpRequest
from django.utils import timezone

from campaign_site.notices.models import Notice
from campaign_site.notices.outbox import queue
from campaign_site.players.access import guest_became_player
from campaign_site.players.models import Player


class AccountAdapter(DefaultAccountAdapter):
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Through the outbox, so that a mail outage cannot fail a sign-up."""
        mail = self.render_mail(template_prefix, email, {"email": email} | context)
        about = {"subject": mail.subject, "text": mail.body}
        notice = Notice(kind="written", address=email, about=about)
        if template_prefix == "account/email/login_code":
            notice.expires = timezone.now() + timedelta(seconds=app_settings.LOGIN_BY_CODE_TIMEOUT)
        queue([notice])

    def login(self, request: HttpRequest, user: AbstractBaseUser) -> None:
        if isinstance(request.user, Player) and request.user.is_guest:
            guest_became_player.send(Player, guest=request.user, player=user)
        super().login(request, user)

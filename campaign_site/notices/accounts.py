from typing import Any

from allauth.account.adapter import DefaultAccountAdapter

from campaign_site.notices.models import Notice
from campaign_site.notices.outbox import queue


class OutboxAdapter(DefaultAccountAdapter):
    """Sends account mail through the outbox, so that a mail outage cannot fail a sign-up."""

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        mail = self.render_mail(template_prefix, email, {"email": email} | context)
        about = {"subject": mail.subject, "text": mail.body}
        queue([Notice(kind="written", address=email, about=about)])

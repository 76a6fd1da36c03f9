"""One or several letters as a mail."""

import re
from email.charset import QP, Charset
from email.mime.image import MIMEImage
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string

from campaign_site.notices.letters import Letter, content_id
from campaign_site.notices.unsubscribing import Subscription

# Controls, those that turn the rest of a line round among them.
_UNPRINTED = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
# Django's own choice is 8-bit, which smtplib does not announce to the server (RFC 6152).
_SEVEN_BIT = Charset("utf-8")
_SEVEN_BIT.body_encoding = QP


class Mail(EmailMultiAlternatives):
    """Its attachments are pictures that the HTML shows (RFC 2387)."""

    mixed_subtype = "related"

    def message(self, **options: Any) -> Any:
        message = super().message(**options)
        if self.attachments:
            message.set_param("type", "multipart/alternative")
        return message


def wrap(
    letters: list[Letter], address: str, subscription: Subscription | None, *, is_digest: bool
) -> Mail:
    subject = _UNPRINTED.sub(" ", _subject(letters, is_digest)).strip()
    headers = {"Auto-Submitted": "auto-generated"} | _unsubscribing(subscription)
    context = {
        "subject": subject,
        "letters": letters,
        "is_bundle": is_digest or len(letters) > 1,
        "subscription": subscription,
        "site": settings.SITE_URL,
    }
    text = render_to_string("mail/wrapper.txt", context).strip() + "\n"
    # A reader would decode whatever in a name looks like an encoded word (RFC 2047).
    mail = Mail(subject.replace("=?", "= ?"), text, to=[address], headers=headers)
    if settings.EMAIL_BACKEND.endswith("smtp.EmailBackend"):
        mail.encoding = _SEVEN_BIT
    if any(letter.html for letter in letters):
        mail.attach_alternative(render_to_string("mail/wrapper.html", context), "text/html")
    for picture in dict.fromkeys(letter.picture for letter in letters if letter.picture):
        image = MIMEImage(picture, "png")
        image["Content-ID"] = f"<{content_id(picture)}>"
        image.add_header("Content-Disposition", "inline", filename="map.png")
        mail.attach(image)
    return mail


def _subject(letters: list[Letter], is_digest: bool) -> str:
    subject = letters[-1].subject + (f", and {len(letters) - 1} more" if letters[1:] else "")
    return f"Daily digest: {subject}" if is_digest else subject


def _unsubscribing(subscription: Subscription | None) -> dict[str, str]:
    if not subscription:
        return {}
    headers = {"List-Unsubscribe": f"<{subscription.url}>"}
    # RFC 8058 allows one click only with an HTTPS address.
    if subscription.url.startswith("https:"):
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return headers

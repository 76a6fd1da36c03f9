"""A test mail, sent at once rather than through the outbox, and what to do if it fails."""

import smtplib
import socket
import ssl

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from campaign_site.installation import COMMAND
from campaign_site.notices.letters import Letter
from campaign_site.notices.tasks import NOT_SIGNED_IN
from campaign_site.notices.wrapping import wrap

SCHEMES = "Port 465 usually takes smtp+ssl://, and port 587 smtp+tls://."
SIGN_IN = "Give them as in smtp+tls://user:password@mail.example.org:587."


class UnsentError(Exception):
    """Its message is for the operator."""


def send_test_mail(address: str) -> str:
    """Returns what became of it."""
    try:
        validate_email(address)
    except ValidationError:
        raise UnsentError("That is not an email address.") from None
    if not settings.MAIL_SERVER:
        raise UnsentError(
            "EMAIL_URL names no mail server, so no mail leaves this machine. "
            f"Until it does, `{COMMAND} manage kept_mail ADDRESS` shows what is kept."
        )
    letter = Letter("A test from Regency", f"The site at {settings.SITE_URL}/ can send mail.")
    try:
        wrap([letter], address, None, is_digest=False).send()
    except (OSError, UnicodeError) as error:
        raise UnsentError(f"{_remedy(error)} ({_words(error)})") from None
    return (
        f"{settings.MAIL_SERVER} accepted a mail from {settings.DEFAULT_FROM_EMAIL} to {address}. "
        "If it does not arrive, or lands in spam, check the SPF and DKIM records of the sender's "
        "domain."
    )


def _reply(error: Exception) -> tuple[int, str]:
    """The server's code and text, if it got as far as refusing."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, text)] = error.recipients.values()
        return code, text.decode(errors="replace")
    if isinstance(error, smtplib.SMTPResponseException):
        said = error.smtp_error
        return error.smtp_code, said.decode(errors="replace") if isinstance(said, bytes) else said
    return 0, ""


def _words(error: Exception) -> str:
    code, text = _reply(error)
    if code:
        return f"It said: {code} {' '.join(text.split())}"
    # An encoding error would quote a character of the password.
    return type(error).__name__ if isinstance(error, UnicodeError) else str(error)


def _remedy(error: Exception) -> str:
    host, (code, _) = settings.MAIL_SERVER, _reply(error)
    match error:
        case UnicodeError():
            return "EMAIL_URL needs a well-formed host, and a user and password in ASCII."
        case socket.gaierror():
            return f"No machine is called {host}. Check the host in EMAIL_URL."
        case ConnectionRefusedError():
            return f"Nothing listens on that port of {host}. {SCHEMES}"
        case TimeoutError():
            return (
                f"{host} did not answer. Many providers block outgoing ports 25, 465 and 587: "
                "ask yours, or use another port that the mail service offers, such as 2525."
            )
        case ssl.SSLCertVerificationError():
            return (
                f"The certificate of {host} is not trusted. Use the host name that the mail "
                "service gives, and check that this machine has ca-certificates."
            )
        case ssl.SSLError() | smtplib.SMTPServerDisconnected():
            return f"{host} broke off or fell silent, as when the scheme is wrong. {SCHEMES}"
        case smtplib.SMTPNotSupportedError():
            return f"{host} does not offer what EMAIL_URL asks for. {SCHEMES}"
        case _ if 400 <= code < 500:
            return f"{host} put the mail off for now. Try again in a few minutes."
        case smtplib.SMTPAuthenticationError():
            return (
                f"{host} refused the user or password. Percent-encode any @ : / ? # % in them. "
                "Some services need an app password."
            )
        case _ if code == NOT_SIGNED_IN:
            return f"{host} wants TLS, or a user and password. {SIGN_IN}"
        case smtplib.SMTPSenderRefused() | smtplib.SMTPDataError():
            return (
                f"{host} will not take this mail from {settings.DEFAULT_FROM_EMAIL}. "
                "Set EMAIL_FROM to an address that the account may send from."
            )
        case smtplib.SMTPRecipientsRefused():
            return f"{host} refused the recipient. Check the address, and EMAIL_URL's user."
    return f"The mail could not be handed to {host}."

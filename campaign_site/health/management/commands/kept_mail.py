import re
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import CloseBoundaryNotFoundDefect
from email.message import EmailMessage
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

# What Django's file backend writes after each mail.
RULE = b"\n" + b"-" * 79 + b"\n"
SHOWN = 5
# A terminal would obey these.
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


class Command(BaseCommand):
    help = f"Prints the last {SHOWN} mails to one address, of those kept for want of EMAIL_URL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("address", help="only theirs, since the operator may be playing")

    def handle(self, address: str, **options: Any) -> None:
        theirs = (mail for mail in _newest_first() if str(mail["To"]).lower() == address.lower())
        latest = list(islice(theirs, SHOWN))
        for mail in reversed(latest):
            body = mail.get_body(["plain"])
            self.stdout.write(f"{mail['Date']}: {mail['Subject']}", self.style.MIGRATE_HEADING)
            self.stdout.write(f"\n{CONTROLS.sub('', body.get_content()) if body else ''}\n\n")
        if not latest:
            self.stdout.write(f"No mail to {address} is kept in {settings.MAIL_FOLDER}.")


def _newest_first() -> Iterator[EmailMessage]:
    files = settings.MAIL_FOLDER.glob("*.log")
    for file in sorted(files, key=lambda file: file.stat().st_mtime, reverse=True):
        yield from reversed(list(_mails_in(file)))


def _mails_in(file: Path) -> Iterator[EmailMessage]:
    """A user's text may hold a rule too, but only inside a mail's parts, which are yet to close."""
    pieces = []
    for piece in file.read_bytes().split(RULE)[:-1]:
        pieces.append(piece)
        mail = message_from_bytes(RULE.join(pieces), policy=policy.default)
        if not any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in mail.defects):
            pieces.clear()
            yield mail

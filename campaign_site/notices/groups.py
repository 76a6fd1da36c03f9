"""The groups of mail among which a player chooses."""

from typing import NamedTuple

from django.db.models import TextChoices


class Way(TextChoices):
    NOW = "now", "At once"
    DIGEST = "digest", "In the daily digest"
    OFF = "off", "Never"


class Group(NamedTuple):
    label: str
    covers: str
    kinds: tuple[str, ...]


# Sign-in codes and the like, which nothing holds back or stops.
ACCOUNT = "account"
# That of any kind not listed.
NEWS = "news"

GROUPS = {
    "reminders": Group("Reminders", "One a turn, if something still needs you.", ("reminder",)),
    "turns": Group(
        "Turn reports",
        "The start, the end, and each turn's report with your map.",
        ("started", "turn", "ended"),
    ),
    "battles": Group(
        "Battles and standoffs",
        "Your move, dates for the table, results and appeals.",
        ("move", "encounter", "table"),
    ),
    "messages": Group("Messages", "From other players.", ("message", "complaint")),
    NEWS: Group("Other campaign news", "Rulings, moved deadlines, votes and seats.", ()),
    "arena": Group("Arena games", "Your move in a leisurely game, and its result.", ("arena",)),
    "invitations": Group("Invitations", "To join a campaign.", ("invitation",)),
}

GROUP_OF = {"written": ACCOUNT} | {kind: key for key, x in GROUPS.items() for kind in x.kinds}


def group_of(kind: str) -> str:
    return GROUP_OF.get(kind, NEWS)

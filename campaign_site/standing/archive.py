"""All that a player has given the site, as a zip file. Only what is named here gets in."""

import json
from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.apps import apps
from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Q

from campaign_site.cantons.models import Picture
from campaign_site.editor.models import Holding, Upload
from campaign_site.players.models import Player
from campaign_site.standing.moves import arena_games, motions, order_sheets, table_talk

# For each field that points at a player: its heading in data.json, and the columns given.
TABLES = {
    "account.EmailAddress.user": ("addresses", "email verified primary"),
    "api.Token.player": ("tokens", "name made used"),
    "campaigns.Campaign.umpires": ("umpired", "name founded status"),
    "notices.Notice.player": ("mail", "kind queued sent"),
    "notices.Preferences.player": (
        "mail_settings",
        "ways lead_hours digest_hour quiet_from quiet_until",
    ),
    "press.Complaint.reporter": ("reported_messages", "message__campaign__name made reason"),
    "press.Message.author": ("messages", "campaign__name signature addressees turn sent text"),
    "press.Mute.player": ("mutes", "campaign__name party"),
    "press.Note.player": ("notes", "campaign__name turn written text"),
    # Not the summary, which may tell what is now behind their fog.
    "rulings.Ruling.umpire": ("rulings", "campaign__name turn made reason"),
    "standing.Result.player": (
        "results",
        "campaign__name ended seat part place states won honours change",
    ),
    "standing.Standing.player": ("rating", "rating mu sigma campaigns wins"),
    "states.Seat.player": ("seats", "campaign__name state__name title"),
    "states.Tenure.player": ("record", "campaign__name seat__state__name began ended kept missed"),
    "umpire.Summons.umpire": ("offers", "campaign__name reason expires"),
}
# The other fields that point at a player, and where their rows are or why they are left out.
ELSEWHERE = {
    "arena.Chair.player": "under arena",
    "editor.Draft.author": "in briefings/",
    "editor.Holding.player": "in pictures/",
    "admin.LogEntry.user": "it names other people",
    "calendars.Feed.player": "it is only a secret address",
    "players.SignInLink.player": "it is only a hash",
    "umpire.Insider.player": "it repeats their name",
}


def archive(player: Player) -> IO[bytes]:
    """On disk and a file at a time, since pictures can be large."""
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        for name, content in _files(player):
            zipped.writestr(name, content)
    file.seek(0)
    return file


def _files(player: Player) -> Iterator[tuple[str, str | bytes]]:
    # Asked to indent, `json` would leave its C encoder aside.
    data = json.dumps(_data(player), cls=DjangoJSONEncoder, ensure_ascii=False)
    yield "data.json", msgspec.json.format(data, indent=1)
    for number, draft in enumerate(player.drafts.order_by("pk").iterator(1), 1):
        yield f"briefings/{number}.json", draft.content
    uploads = Upload.objects.filter(draft__author=player).defer("decoded").order_by("pk")
    for number, upload in enumerate(uploads.iterator(1), 1):
        yield f"uploads/{number}-{upload.kind}", bytes(upload.source)
    held = Q(pk__in=Holding.objects.filter(player=player).values("picture"))
    pictures = Picture.objects.filter(held | Q(pk__in=player.drafts.values("picture")))
    for picture in pictures.iterator(1):
        extension = picture.content_type.partition("/")[2]
        yield f"pictures/{picture.pk}.{extension}", bytes(picture.content)


def _data(player: Player) -> dict[str, object]:
    facts = "name", "email", "time_zone", "joined", "last_login"
    data: dict[str, object] = {"account": {fact: getattr(player, fact) for fact in facts}}
    for link, (heading, columns) in TABLES.items():
        model, _, field = link.rpartition(".")
        rows = apps.get_model(model).objects.filter(**{field: player}).order_by("pk")
        data[heading] = [
            {_noun(column): value for column, value in row.items()}
            for row in rows.values(*columns.split())
        ]
    return data | {
        "orders": list(order_sheets(player)),
        "motions": list(motions(player)),
        "battles": list(table_talk(player)),
        "arena": list(arena_games(player)),
    }


def _noun(column: str) -> str:
    """The column "seat__state__name" is headed "state"."""
    return column.removesuffix("__name").rpartition("__")[2]

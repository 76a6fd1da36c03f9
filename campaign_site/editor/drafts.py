"""Keeping a player's briefings and pictures, within limits and out of others' sight."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

import msgspec
from django.db import transaction
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.template.defaultfilters import pluralize
from msgspec.structs import replace

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.cantons.models import Map, Picture
from campaign_site.editor.changes import by_id, mended
from campaign_site.editor.models import Draft, Holding
from campaign_site.imports import pictures
from campaign_site.imports.limits import MB
from campaign_site.imports.words import quoted
from campaign_site.players.access import signed_in
from campaign_site.players.models import Player
from rules.briefings.review import is_sound
from rules.world.briefing import MOST_CANTONS, MOST_LEGIONS, MOST_STATES, Briefing

MOST_DRAFTS = 30
MOST_PICTURES = 60
MOST_CONTENT_BYTES = 12 * MB

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_LAYOUT = re.compile("[\t\n\r]")


def own_draft(request: HttpRequest, pk: int) -> Draft:
    return get_object_or_404(Draft, author=signed_in(request), pk=pk)


@contextmanager
def editing(request: HttpRequest, pk: int) -> Iterator[Draft]:
    """The draft as it stands, with every other change of its author's waiting."""
    with transaction.atomic():
        _lock(signed_in(request))
        yield own_draft(request, pk)


def _lock(author: Player) -> None:
    Player.objects.select_for_update(no_key=True).get(pk=author.pk)


def new_draft(author: Player) -> Draft:
    """An unsaved draft, for `keep` to fill in the same transaction."""
    _lock(author)
    if author.drafts.count() >= MOST_DRAFTS:
        raise RefusedError(f"You can keep {MOST_DRAFTS} briefings. Download one and delete it.")
    return Draft(author=author)


def sound_briefing(draft: Draft) -> Briefing:
    """The briefing to found a campaign on. It and its picture stay until the transaction ends."""
    _lock(draft.author)
    fresh = Draft.objects.filter(pk=draft.pk).first()
    if not fresh or not is_sound(fresh.briefing):
        raise RefusedError(f"{draft.name} is gone, or has errors to mend.")
    return fresh.briefing


def keep(draft: Draft, briefing: Briefing, stamp: str = "") -> None:
    """The one way that a draft is written. Its picture is the draft's, whatever the atlas says."""
    briefing = mended(replace(briefing, atlas=replace(briefing.atlas, picture=draft.picture_id)))
    counts = _counted(briefing)
    # What it holds already has passed, and a large map is nearly all of it.
    passed = by_id(draft.briefing.cantons) if draft.content else {}
    fresh = tuple(canton for canton in briefing.cantons if canton != passed.get(canton.id))
    _check_text(replace(briefing, cantons=fresh), "name")
    content = msgspec.json.encode(briefing)
    if len(content) > MOST_CONTENT_BYTES:
        raise RefusedError(
            f"A briefing may take {MOST_CONTENT_BYTES // MB} MB, not counting its picture. "
            "Simplify the map or shorten the rosters."
        )
    try:
        draft.briefing = msgspec.json.decode(content, type=Briefing)
    except msgspec.ValidationError as error:
        raise RefusedError(f"A value is out of range: {error}.") from None
    draft.content, draft.stamp = content.decode(), stamp or secrets.token_hex(16)
    draft.name, draft.summary = briefing.name or "Untitled", counts
    draft.is_sound = not any(finding.is_error for finding in draft.findings())
    draft.save()


def _counted(briefing: Briefing) -> str:
    counts = (
        ("state", len(briefing.states), MOST_STATES),
        ("canton", len(briefing.cantons), MOST_CANTONS),
        ("legion", len(briefing.legions), MOST_LEGIONS),
    )
    for noun, number, most in counts:
        if number > most:
            raise RefusedError(f"That makes {number:,} {noun}s, and the limit is {most:,}.")
    return ", ".join(f"{number:,} {noun}{pluralize(number)}" for noun, number, _ in counts)


def _check_text(value: object, field: str) -> None:
    if isinstance(value, str):
        if found := _CONTROL.search(_LAYOUT.sub("", value) if field == "story" else value):
            raise RefusedError(
                f"The {field} {quoted(value)} holds a control character "
                f"(U+{ord(found[0]):04X}). Remove it."
            )
    elif isinstance(value, msgspec.Struct):
        for name in value.__struct_fields__:
            if name not in ("shape", "lines", "neighbours"):
                _check_text(getattr(value, name), name)
    elif isinstance(value, tuple):
        for item in value:
            _check_text(item, field)


def hold(author: Player, picture: pictures.Picture) -> Picture:
    """Stores a picture, and counts it against its author's limit."""
    stored, _ = (
        Picture.objects.select_for_update()
        .only("pk")
        .get_or_create(
            id=sha256(picture.data).hexdigest(),
            defaults={"content": picture.data, "content_type": picture.content_type},
        )
    )
    _, new = Holding.objects.get_or_create(player=author, picture=stored)
    if new and Holding.objects.filter(player=author).count() > MOST_PICTURES:
        raise RefusedError(
            f"You can keep {MOST_PICTURES} pictures, counting those under your campaigns’ maps. "
            "Remove one from a briefing."
        )
    return stored


def release(author: Player, picture: str | None) -> None:
    """Lets go of a picture that a draft no longer has, and deletes it if nothing else does."""
    stored = Picture.objects.select_for_update().only("pk").filter(pk=picture).first()
    if not stored or stored.drafts.filter(author=author).exists():
        return
    if not Map.objects.filter(atlas__contains=f'"picture":"{picture}"').exists():
        Holding.objects.filter(player=author, picture=stored).delete()
        if not stored.drafts.exists():
            stored.delete()

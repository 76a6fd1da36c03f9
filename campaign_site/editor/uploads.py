"""Files on their way in: their size, their rate, and those that wait on a preview."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from django.http import HttpRequest

from campaign_site.campaigns.refusals import RefusedError, TooOftenError
from campaign_site.editor.changes import mended
from campaign_site.editor.drafts import editing
from campaign_site.editor.models import Draft, Upload
from campaign_site.imports.limits import MB, UnreadableError
from campaign_site.imports.words import tidy
from campaign_site.players.access import within_limit
from rules.briefings.parcel import Parcel, read_parcel
from rules.world.opening import contradictions


@contextmanager
def reading(request: HttpRequest) -> Iterator[None]:
    """Counts one use of a reader, whose complaint becomes a refusal."""
    if not within_limit(request, "upload"):
        raise TooOftenError("You have uploaded too many files. Try again in an hour.")
    try:
        yield
    except UnreadableError as error:
        raise RefusedError(str(error)) from None


def received(request: HttpRequest, most: int) -> bytes:
    file = request.FILES.get("file")
    if file is None:
        raise RefusedError("Choose a file first.")
    if (file.size or 0) > most:
        raise RefusedError(f"The file is larger than the limit of {most // MB} MB.")
    data: bytes = file.read()
    return data


def unpacked(data: bytes) -> Parcel:
    """What the editor's pages can mend is let in. Ids that repeat or name nothing are not."""
    try:
        parcel = read_parcel(data)
    except ValueError as error:
        raise RefusedError(f"That is not a briefing in UTF-8 JSON: {tidy(str(error))}.") from None
    mendable = set(contradictions(mended(parcel.briefing)))
    for place, cause in contradictions(parcel.briefing):
        if (place, cause) not in mendable:
            raise RefusedError(f"The briefing contradicts itself at {place}: {tidy(cause)}.")
    return parcel


def set_aside(request: HttpRequest, pk: int, kind: str, source: bytes, decoded: object) -> Upload:
    with editing(request, pk) as draft:
        Upload.objects.filter(draft__author=draft.author_id, kind=kind).delete()
        return draft.uploads.create(kind=kind, source=source, decoded=msgspec.json.encode(decoded))


def waiting(draft: Draft, kind: str, pk: int) -> Upload:
    if upload := draft.uploads.defer("source").filter(kind=kind, pk=pk).first():
        return upload
    raise RefusedError("That file has been imported already, or a later upload has replaced it.")

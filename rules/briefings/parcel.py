"""A briefing as one file, with its picture."""

import msgspec

from rules.world.briefing import Briefing

FORMAT = 1


class Parcel(msgspec.Struct, frozen=True, omit_defaults=True):
    format: int
    briefing: Briefing
    # Base64 in the file.
    picture: bytes | None = None


class _Label(msgspec.Struct):
    format: int = FORMAT
    briefing: msgspec.Raw = msgspec.Raw()
    picture: bytes | None = None


def read_parcel(data: bytes) -> Parcel:
    """Takes a parcel, a campaign's record or a bare briefing. A ValueError names the cause."""
    text = data.decode("utf-8-sig")
    try:
        label = msgspec.json.decode(text, type=_Label)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    if label.format != FORMAT:
        raise ValueError(f"it is in format {label.format}, and this version reads format {FORMAT}")
    return Parcel(FORMAT, msgspec.json.decode(label.briefing or text, type=Briefing), label.picture)

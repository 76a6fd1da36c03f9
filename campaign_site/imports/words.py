"""Names as people type them."""

import re
import unicodedata

LONGEST_NAME = 80

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_ACCENTS = re.compile("[\u0300-\u036f]")


def tidy(text: str) -> str:
    """One line, with composed accents, single spaces and nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def bare(text: str) -> str:
    """Lower-case words without accents or punctuation, to match against a vocabulary."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text[:200].casefold()))
    return " ".join(re.findall(r"[^\W_]+", letters))


def clipped(text: str, longest: int = LONGEST_NAME) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def quoted(text: str) -> str:
    return f"“{clipped(tidy(text), 40)}”"

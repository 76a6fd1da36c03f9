"""Names as people type them."""

import re
import unicodedata

LONGEST_NAME = 80
LONGEST_TEXT = 300

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_ACCENTS = re.compile("[\u0300-\u036f]")


def tidy(text: str) -> str:
    """One line, with composed accents, single spaces and nothing invisible."""
    line = " ".join(_INVISIBLE.sub("", text).split())
    # Composing takes time with the square of a run of accents.
    return unicodedata.normalize("NFC", clipped(line, LONGEST_TEXT))


def bare(text: str) -> str:
    """Lower-case words without accents or punctuation, to match against a vocabulary."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", text[:200].casefold()))
    return " ".join(re.findall(r"[^\W_]+", letters))


def identity(name: str) -> str:
    """The same for two spellings of one name."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def plainer(*spellings: str) -> str:
    """Of one name's spellings, the first that is not all of one case or otherwise odd."""

    def oddities(name: str) -> int:
        is_wide = not unicodedata.is_normalized("NFKC", name)
        return name.isupper() + name.islower() + name.endswith(".") + is_wide

    return min(spellings, key=oddities)


def clipped(text: str, longest: int = LONGEST_NAME) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def quoted(text: str) -> str:
    return f"“{clipped(tidy(text), 40)}”"

"""Whole numbers as spreadsheets write them."""

import re
from collections.abc import Iterable

from campaign_site.imports.words import quoted

_NOTHING = {"", "-", "–", "—", "−", "n/a", "none", "nil"}
_FIGURE = re.compile(
    r"""\+?(?P<whole> \d{1,15} | [1-9]\d{0,2} (?P<group>[,.'’\ ]) \d{3} (?:(?P=group)\d{3}){0,3} )
        (?: (?!(?P=group)) (?P<point>[.,]) 0+ )?""",
    re.ASCII | re.VERBOSE,
)
# Twelve thousand in one country; twelve, to three places, in the next.
_TWO_WAYS = re.compile(r"[1-9]\d{0,2}([.,])(\d{3})", re.ASCII)
_SCIENTIFIC = re.compile(r"(\d)[.,]?(\d*)e\+?(\d\d?)", re.ASCII | re.IGNORECASE)
_OTHER_MARK = {".": ",", ",": "."}


def is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text))


class Notation:
    """What a table's own figures show of its full stops and commas."""

    def __init__(self, cells: Iterable[str]) -> None:
        self.grouping: set[str] = set()
        self.decimal: set[str] = set()
        # Marks seen before exactly three decimal places, as in 1200.000.
        self.three_places: set[str] = set()
        for cell in cells:
            if (two_ways := _TWO_WAYS.fullmatch(cell)) and two_ways[2] == "000":
                continue
            if figure := _FIGURE.fullmatch(cell):
                self.grouping.add(figure["group"])
                self.decimal.add(figure["point"])
                if figure["point"] and cell[-4:-3] == figure["point"]:
                    self.three_places.add(figure["point"])

    def read(self, text: str) -> int:
        """Raises ValueError with the cause and the fix."""
        if text.casefold() in _NOTHING:
            return 0
        if two_ways := _TWO_WAYS.fullmatch(text):
            return self._settle(text, two_ways[1])
        if figure := _FIGURE.fullmatch(text):
            return int(re.sub(r"\D", "", figure["whole"]))
        # 1.2500E+04 has all its digits; 1.25E+04 may have been 12,534.
        if science := _SCIENTIFIC.fullmatch(text):
            digits, length = science[1] + science[2], int(science[3]) + 1
            if len(digits.rstrip("0")) <= length <= len(digits):
                return int(digits[:length])
        raise ValueError(
            f"{quoted(text)} is not a whole number of 0 or more. Write digits alone, such as 12500."
        )

    def _settle(self, text: str, mark: str) -> int:
        units, places = text.split(mark)
        if mark in self.three_places and mark not in self.grouping and places == "000":
            return int(units)
        contradicted = mark in self.decimal or _OTHER_MARK[mark] in self.grouping
        if (mark == "," and mark not in self.decimal) or (
            mark in self.grouping and not contradicted
        ):
            return int(units + places)
        small = f"{units}.{places}".rstrip("0").rstrip(".")
        raise ValueError(
            f"{quoted(text)} could be {units + places} or {small}. Write it with digits alone."
        )

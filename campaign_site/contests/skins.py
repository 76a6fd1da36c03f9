"""The zone battle's two sets of words: it is the same game as a football match."""

import re
from dataclasses import dataclass

from rules.contests.zones import Reserve, Zone


@dataclass(frozen=True)
class Skin:
    key: str
    piece: str
    reserve: str
    use: str
    breakthrough: str
    broke_through: str
    zones: dict[Zone, str]

    def reworded(self, fault: str) -> str:
        """One of the rules' reasons for refusing a deployment, as a sentence in these words."""
        words = {"brigade": self.piece, "reserve": self.reserve}
        words |= {line: self.zones[line] for line in ("front", "centre", "rear")}
        text = re.sub("|".join(words), lambda word: words[word[0]], fault)
        return f"{text[0].upper()}{text[1:]}."

    def describe(self, reserve: Reserve) -> str:
        return f"strength {reserve.strength:,} and {counted(reserve.uses, self.use)}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


_WINGS: dict[Zone, str] = {"left": "left wing", "right": "right wing"}

BATTLE = Skin(
    key="battle",
    piece="brigade",
    reserve="reserve",
    use="use",
    breakthrough="breakthrough",
    broke_through="broke through",
    zones={**_WINGS, "front": "front", "centre": "centre", "rear": "rear"},
)
FOOTBALL = Skin(
    key="football",
    piece="player",
    reserve="goalkeeper",
    use="glove",
    breakthrough="goal",
    broke_through="scored",
    zones={**_WINGS, "front": "attack", "centre": "midfield", "rear": "defence"},
)

"""The ready stories, and a neutral legion to fit the campaign."""

from functools import cache
from importlib.resources import files
from math import ceil
from statistics import median_low

import msgspec

from rules.contests.clash import ARMS
from rules.world.pieces import THOUSAND, Troops
from rules.world.position import Position

# What a middling legion is taken to be where no state has one left.
ORDINARY = Troops(men=10_000, full=10_000, melee=6)


class Story(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str = ""
    story: str = ""
    neutrals: str = ""
    prize: int = 50
    turns: int = 4
    might: int = 50
    arms: tuple[int, int, int] = (1, 2, 1)

    def fitted(self, position: Position) -> dict[str, str | int]:
        """The fields of its announcement, all but the canton."""
        legions: list[Troops] = [x for x in position.legions.values() if x.state] or [ORDINARY]
        men = median_low(x.men for x in legions) * self.might // 100
        values = median_low(sum(x.values) for x in legions) * self.might / 100
        shares = zip(ARMS, self.arms, strict=True)
        return {
            "title": self.title,
            "story": self.story,
            "neutrals": self.neutrals,
            "prize": self.prize,
            "last_turn": min(position.turn + self.turns - 1, position.settings.final_turn),
            "men": max(THOUSAND, men // THOUSAND * THOUSAND),
            "level": median_low(x.level for x in legions),
            **{arm: ceil(values * share / sum(self.arms)) for arm, share in shares},
        }


@cache
def stories() -> dict[str, Story]:
    catalogue = files(__package__).joinpath("stories.toml")
    return msgspec.toml.decode(catalogue.read_bytes(), type=dict[str, Story])

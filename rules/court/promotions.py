"""The Glory of a battle won, and levelling up."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from rules.contests.effects import ARMS
from rules.politics.ledger import Scored, score
from rules.world.households import Promotion
from rules.world.ids import EntryId, LegionId, StateId
from rules.world.pieces import Banner, Legion
from rules.world.play import Event, Play, Question, Reply, Victory
from rules.world.position import Position

Gain = Literal["ranged", "melee", "infernal", "men", "move"]

GAINS: dict[Gain, int] = {"ranged": 2, "melee": 2, "infernal": 2, "men": 3_000, "move": 1}
ABILITIES_OFFERED = 2
MOST_ABILITIES = 4
FASTEST = 5
# What the die must show after beating an equal.
ROLL_TO_RISE = 2


class PromotionRolled(Event, frozen=True):
    legion: Banner
    roll: int
    needed: int


class LevelledUp(Event, frozen=True):
    legion: Banner
    level: int
    gain: Gain | None
    ability: EntryId | None


def reward(play: Play, victory: Victory) -> None:
    world, state = play.world, victory.state
    trophies = sum(e.amount for e in play.court.codex.effects(victory.troops) if e.does == "glory")
    glory = max(0, victory.beaten_level + trophies + world.boon(state, "battle_glory"))
    score(play, Scored(state, "glory", glory, "battle_won", cantons=(victory.canton,)))
    if isinstance(victory.troops, Legion) and (legion := world.legions.get(victory.troops.id)):
        needed = ROLL_TO_RISE + legion.level - victory.beaten_level
        roll = play.dice.d6(f"promotion/{victory.battle}")
        play.confide(state, PromotionRolled(legion.banner, roll, needed))
        if roll >= needed:
            promote(play, legion, victory.battle)


def promote(play: Play, legion: Legion, label: str) -> None:
    """Offers a legion its menu. It rises one level a turn at most."""
    assert legion.state
    pending = play.world.household(legion.state).promotions
    if any(each.legion.id == legion.id for each in pending):
        return
    unknown = [key for key in play.court.codex.catalogue.abilities if key not in legion.abilities]
    offered: list[EntryId] = []
    while unknown and len(offered) < ABILITIES_OFFERED and len(legion.abilities) < MOST_ABILITIES:
        offered.append(play.dice.pick(f"promotion/{label}/{len(offered)}", unknown))
        unknown.remove(offered[-1])
    play.court.amend(legion.state, promotions=(*pending, Promotion(legion.banner, tuple(offered))))


class LevelUp(Reply, frozen=True):
    """With a `gain` or an `ability`. The default betters the legion's highest value."""

    legion: LegionId
    gain: Gain | None = None
    ability: EntryId | None = None

    @property
    def topic(self) -> str:
        return f"level_up/{self.legion}"

    @classmethod
    def questions(cls, position: Position, state: StateId) -> Iterator[Question]:
        for promotion in position.household(state).promotions:
            legion = position.legions[promotion.legion.id]
            options = [cls(legion.id, g) for g in GAINS if g != "move" or legion.move < FASTEST]
            options += [cls(legion.id, ability=ability) for ability in promotion.abilities]
            default = cls(legion.id, ARMS[legion.values.index(max(legion.values))])
            yield Question("level_up", promotion, tuple(options), default, position.turn)

    def run(self, play: Play, state: StateId) -> None:
        legion = play.world.legions[self.legion]
        legion = replace(legion, level=legion.level + 1)
        if self.ability:
            legion = replace(legion, abilities=(*legion.abilities, self.ability))
        elif self.gain:
            fields = ("men", "full") if self.gain == "men" else (self.gain,)
            legion = replace(legion, **{f: getattr(legion, f) + GAINS[self.gain] for f in fields})
        play.world.place(legion)
        pending = play.world.household(state).promotions
        play.court.amend(state, promotions=tuple(p for p in pending if p.legion.id != legion.id))
        play.confide(state, LevelledUp(legion.banner, legion.level, self.gain, self.ability))

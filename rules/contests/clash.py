"""The clash: a battle resolved on the spot (rulebook, section 6)."""

from typing import Literal

from msgspec import Struct

from rules.dice import Dice

Arm = Literal["ranged", "melee", "infernal"]
Role = Literal["attacker", "defender"]
Winner = Literal["attacker", "defender", "draw"]
Values = tuple[int, int, int]

ARMS: tuple[Arm, ...] = ("ranged", "melee", "infernal")
ROLES: tuple[Role, ...] = ("attacker", "defender")
MEN_PER_DAMAGE = 1_000
ROUNDS_WITHOUT_LUCK = 3


class Fighter(Struct, frozen=True):
    men: int
    level: int
    values: Values
    # What its supporters lend: half their total in each value.
    support: Values = (0, 0, 0)


class Advantage(Struct, frozen=True):
    rolls: tuple[int, int]
    to: Role | None = None
    arm: Arm | None = None
    bonus: int = 0


class Blow(Struct, frozen=True, array_like=True):
    round: int
    arm: Arm
    by: Role
    killed: int


class Clash(Struct, frozen=True):
    """A clash as it was fought. In each pair the attacker comes first."""

    fighters: tuple[Fighter, Fighter]
    advantage: Advantage | None
    values: tuple[Values, Values]
    rounds: int
    blows: tuple[Blow, ...]
    losses: tuple[int, int]
    winner: Winner


def fight(
    attacker: Fighter, defender: Fighter, dice: Dice, label: str, *, luck: bool, rout: int | None
) -> Clash:
    fighters = attacker, defender
    advantage = _advantage(fighters, dice, label) if luck else None
    rounds = dice.between(f"rounds/{label}", 2, 4) if luck else ROUNDS_WITHOUT_LUCK
    values = _values(attacker, "attacker", advantage), _values(defender, "defender", advantage)
    bearable = [fighter.men * (rout or 100) // 100 for fighter in fighters]
    losses = [0, 0]
    blows = []
    winner: Winner = "draw"
    for turn in range(rounds * len(ARMS)):
        round_, arm = divmod(turn, len(ARMS))
        lead = values[0][arm] - values[1][arm]
        if lead == 0:
            continue
        striker, struck = (0, 1) if lead > 0 else (1, 0)
        killed = min(abs(lead) * MEN_PER_DAMAGE, bearable[struck] - losses[struck])
        losses[struck] += killed
        blows.append(Blow(round_ + 1, ARMS[arm], ROLES[striker], killed))
        if losses[struck] == bearable[struck]:
            winner = ROLES[striker]
            break
    return Clash(fighters, advantage, values, rounds, tuple(blows), (losses[0], losses[1]), winner)


def _advantage(fighters: tuple[Fighter, Fighter], dice: Dice, label: str) -> Advantage:
    rolls = dice.d6(f"advantage/{label}/attacker"), dice.d6(f"advantage/{label}/defender")
    lead = rolls[0] + fighters[0].level - rolls[1] - fighters[1].level
    if lead == 0:
        return Advantage(rolls)
    higher = 0 if lead > 0 else 1
    arms = [arm for arm, value in zip(ARMS, fighters[higher].values, strict=True) if value]
    if not arms:
        return Advantage(rolls, ROLES[higher])
    arm = dice.pick(f"advantage/{label}/arm", arms)
    return Advantage(rolls, ROLES[higher], arm, dice.between(f"advantage/{label}/bonus", 1, 3))


def _values(fighter: Fighter, role: Role, advantage: Advantage | None) -> Values:
    bonus = {advantage.arm: advantage.bonus} if advantage and advantage.to == role else {}
    ranged, melee, infernal = (
        own + lent + bonus.get(arm, 0)
        for arm, own, lent in zip(ARMS, fighter.values, fighter.support, strict=True)
    )
    return ranged, melee, infernal

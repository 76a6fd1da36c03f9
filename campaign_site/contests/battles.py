"""A zone battle's result, told zone by zone."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign_site.contests.fields import LineUp
from campaign_site.contests.skins import BATTLE, Skin, counted
from rules.contests.zones import FACING, ZONES, Assault, Brigade, Deployment, Strike, Zone, fight

# A reserve with more uses than there are attackers never runs out.
MOST_PIPS = 10


@dataclass(frozen=True)
class Bout:
    attacker: Brigade
    defender: Brigade | None
    reserve_use: int | None
    sentence: str


@dataclass(frozen=True)
class Sector:
    """One zone, as the attacking side names it."""

    zone: Zone
    name: str
    bouts: list[Bout]
    idle: list[Brigade]


@dataclass(frozen=True)
class Half:
    """One side's attacks. They are told apart from the other's, in the order the reserve meets."""

    name: str
    far: bool
    side: Deployment
    enemy: Deployment
    assault: Assault
    skin: Skin

    @property
    def reserve(self) -> str:
        return self.skin.describe(self.enemy.reserve)

    @property
    def pips(self) -> list[bool]:
        """For each of the enemy reserve's uses, whether it was spent."""
        spent = sum(strike.reserve_use is not None for strike in self.assault.strikes)
        return [use < spent for use in range(min(self.enemy.reserve.uses, MOST_PIPS))]

    def sectors(self) -> Iterator[Sector]:
        busy = {strike.defender for strike in self.assault.strikes}
        for zone in ZONES:
            idle = [
                brigade
                for index, brigade in enumerate(self.enemy.brigades)
                if brigade.zone == FACING[zone] and not brigade.attacks and index not in busy
            ]
            bouts = [self._bout(strike) for strike in self.assault.at(zone)]
            yield Sector(zone, self.skin.zones[zone], bouts, idle)

    def _bout(self, strike: Strike) -> Bout:
        attacker = self.side.brigades[strike.attacker]
        defender = None if strike.defender is None else self.enemy.brigades[strike.defender]
        if defender:
            fate = f"was stopped by a defender of {defender.strength:,}"
        elif strike.reserve_use:
            left = counted(self.enemy.reserve.uses - strike.reserve_use, self.skin.use)
            fate = f"was stopped by the {self.skin.reserve}: {left} left"
        else:
            fate = f"{self.skin.broke_through}: {self._why_through(attacker)}"
        sentence = f"An attacker of {attacker.strength:,} {fate}."
        return Bout(attacker, defender, strike.reserve_use, sentence)

    def _why_through(self, attacker: Brigade) -> str:
        defenders = self.enemy.strengths(FACING[attacker.zone], "defend")
        if not defenders:
            line = "no defender stood there"
        elif defenders[0] < attacker.strength:
            line = "no defender was strong enough"
        else:
            line = "those who could stop it were busy"
        if attacker.strength > self.enemy.reserve.strength:
            return f"{line}, and the {self.skin.reserve} was too weak"
        return f"{line}, and the {self.skin.reserve} had no {self.skin.use}s left"


class Battle:
    """Seen from behind the `near` side."""

    def __init__(
        self, near: Deployment, far: Deployment, names: tuple[str, str], skin: Skin = BATTLE
    ) -> None:
        self.skin = skin
        self.result = fight(near, far)
        self.halves = (
            Half(names[0], False, near, far, self.result.home, skin),
            Half(names[1], True, far, near, self.result.away, skin),
        )
        self.line_ups = [(half.name, LineUp(half.side, skin, half.far)) for half in self.halves]

    @property
    def verdict(self) -> str:
        loser, winner = sorted(self.halves, key=lambda half: half.assault.breakthroughs)
        score = counted(winner.assault.breakthroughs, self.skin.breakthrough)
        if not self.result.winner:
            return f"A draw, with {score} each."
        return f"{winner.name} won by {score} to {loser.assault.breakthroughs}."

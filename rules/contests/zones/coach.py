"""The coach: a deployment drawn by lot from the good ones, and why it is good."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from rules.contests.zones.army import Army
from rules.contests.zones.bot import bot_deployment, expect
from rules.contests.zones.counter import counter
from rules.contests.zones.deployment import FACING, ZONES, Deployment, Zone
from rules.contests.zones.pairing import Result, fight
from rules.dice import Dice

# How many of the enemy's likely deployments the advice is judged against.
FORECASTS = 200

Cause = Literal[
    "outnumber",  # the zone's attackers get through, mostly by being more than the defenders
    "overpower",  # the zone's attackers get through, mostly by being stronger
    "hold",  # the zone's defenders stop an attacker
    "left_open",  # the zone has no defender, and no enemy gets through there
    "above_reserve",  # these attackers are too strong for the enemy's reserve
]


class Reason(Struct, frozen=True, gc=False, omit_defaults=True):
    cause: Cause
    # The strengths of the brigades it speaks of, the strongest first.
    strengths: tuple[int, ...] = ()
    # As the advised side names it. The reason about the reserve has none.
    zone: Zone | None = None
    # In how many of the advice's battles it comes true.
    times: int = 0


class Advice(Struct, frozen=True):
    """With how it fares against each line-up, or against the enemy's likely deployments."""

    deployment: Deployment
    reasons: tuple[Reason, ...]
    wins: int
    draws: int
    losses: int

    @property
    def battles(self) -> int:
        return self.wins + self.draws + self.losses


def advise(army: Army, enemy: Army | Sequence[Deployment], dice: Dice, label: str) -> Advice:
    """Advice against an army, or against one or more line-ups that the enemy picks from.

    Give it dice that the enemy does not deploy with, or the advice may mirror the enemy's secret.
    """
    if isinstance(enemy, Army):
        deployment = bot_deployment(army, enemy, dice, f"{label}/advice")
        enemy = expect(army, enemy, FORECASTS, dice, f"{label}/forecast")
    else:
        deployment = counter(army, enemy, dice, label)
    results = [fight(deployment, line_up) for line_up in enemy]
    winners = [result.winner for result in results]
    reasons = (
        *_attacks(deployment, enemy, results),
        *_past_the_reserve(deployment, enemy),
        *_defences(deployment, results),
    )
    return Advice(
        deployment,
        tuple(reason for reason in reasons if reason.times),
        wins=winners.count("home"),
        draws=winners.count(None),
        losses=winners.count("away"),
    )


def _attacks(
    side: Deployment, enemies: Sequence[Deployment], results: list[Result]
) -> Iterator[Reason]:
    for zone in ZONES:
        strengths = tuple(side.strengths(zone, "attack"))
        beaten = [
            len(enemy.strengths(FACING[zone], "defend"))
            for enemy, result in zip(enemies, results, strict=True)
            if any(strike.broke_through for strike in result.home.at(zone))
        ]
        by_numbers = 2 * sum(defenders < len(strengths) for defenders in beaten) >= len(beaten)
        yield Reason("outnumber" if by_numbers else "overpower", strengths, zone, len(beaten))


def _past_the_reserve(side: Deployment, enemies: Sequence[Deployment]) -> Iterator[Reason]:
    attackers = sorted((b.strength for b in side.brigades if b.attacks), reverse=True)
    strongest = max(enemy.reserve.strength for enemy in enemies)
    if above := tuple(strength for strength in attackers if strength > strongest):
        yield Reason("above_reserve", above, times=len(enemies))


def _defences(side: Deployment, results: list[Result]) -> Iterator[Reason]:
    for zone in ZONES:
        faced = [result.away.at(FACING[zone]) for result in results]
        if strengths := tuple(side.strengths(zone, "defend")):
            held = sum(any(strike.defender is not None for strike in s) for s in faced)
            yield Reason("hold", strengths, zone, held)
        else:
            safe = sum(not any(strike.broke_through for strike in s) for s in faced)
            yield Reason("left_open", (), zone, safe)

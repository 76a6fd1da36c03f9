"""The coach's advice, in sentences."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from campaign_site.contests.fields import LineUp, layout_of, written
from campaign_site.contests.skins import BATTLE, Skin
from campaign_site.reports.templatetags.wording import count, listed
from rules.contests.zones import Advice, Army, Deployment, Reason, advise
from rules.dice import Dice

Enemy = Army | Sequence[Deployment]

_REASONS = {
    "outnumber": "From your {zone}, an attack with {strengths} finds too few defenders {often}.",
    "overpower": "From your {zone}, an attack with {strengths} outmatches the defenders {often}.",
    "above_reserve": "Their {reserve} is too weak to stop your {strengths}.",
    "hold": "Guarding your {zone} with {strengths} stops an attacker {often}.",
    "left_open": "Your {zone} has no defender, yet is safe {often}.",
}


@dataclass(frozen=True)
class Counsel:
    deployment: Deployment
    forecast: str
    reasons: list[str]
    skin: Skin

    @property
    def line_up(self) -> LineUp:
        return LineUp(self.deployment, self.skin)

    @property
    def layout(self) -> str:
        return written(layout_of(self.deployment))


def counsel(army: Army, enemy: Enemy, skin: Skin = BATTLE) -> Counsel:
    """Its dice owe nothing to any game's seed, so no amount of asking tells what a bot will do."""
    advice = advise(army, enemy, Dice(throwaway_seed()), "coach")
    reasons = [_reason(reason, advice, enemy, skin) for reason in advice.reasons]
    return Counsel(advice.deployment, _forecast(advice, enemy), reasons, skin)


def throwaway_seed() -> str:
    return secrets.token_hex(16)


def _forecast(advice: Advice, enemy: Enemy) -> str:
    against = "likely deployments" if isinstance(enemy, Army) else "line-ups"
    return (
        f"Against {advice.battles} {against} it wins {advice.wins}, "
        f"draws {advice.draws} and loses {advice.losses}."
    )


def _reason(reason: Reason, advice: Advice, enemy: Enemy, skin: Skin) -> str:
    if reason.times == advice.battles:
        often = "every time"
    elif isinstance(enemy, Army):
        often = f"{max(1, 100 * reason.times // advice.battles)}% of the time"
    else:
        often = f"in {reason.times} of the {advice.battles} line-ups"
    return _REASONS[reason.cause].format(
        zone=skin.zones[reason.zone] if reason.zone else "",
        strengths=listed(map(count, reason.strengths)),
        reserve=skin.reserve,
        often=often,
    )

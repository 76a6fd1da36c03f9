"""Building an avatar."""

from rules.bots.court.tariff import Tariff
from rules.court.powers import ChooseAvatar
from rules.dice import Dice
from rules.world.catalogue.entries import POWERS, Catalogue, PowerName


def _draft(catalogue: Catalogue, dice: Dice, label: str) -> ChooseAvatar:
    """One power as high as it goes, some perks, and what is left on the other powers."""
    customs = catalogue.customs
    powers: dict[PowerName, int] = {}
    perks: tuple[str, ...] = ()

    def fits(powers: dict[PowerName, int], perks: tuple[str, ...]) -> bool:
        allowed = max(powers.values(), default=0) <= customs.avatar_level
        return allowed and catalogue.avatar_cost(powers, perks) <= customs.avatar_points

    def raised(power: PowerName) -> dict[PowerName, int]:
        return powers | {power: powers.get(power, 0) + 1}

    favourite = dice.pick(f"{label}/favourite", POWERS)
    while fits(raised(favourite), perks):
        powers = raised(favourite)
    for number in range(dice.between(f"{label}/perks", 0, customs.avatar_perks)):
        if open_ := [k for k in catalogue.perks if k not in perks and fits(powers, (*perks, k))]:
            perks += (dice.pick(f"{label}/perk/{number}", open_),)
    while affordable := [power for power in POWERS if fits(raised(power), perks)]:
        powers = raised(dice.pick(f"{label}/power/{sum(powers.values())}", affordable))
    return ChooseAvatar(powers, perks)


def build_avatar(catalogue: Catalogue, tariff: Tariff, drafts: int, dice: Dice) -> ChooseAvatar:
    """The best of some random builds, so that no two tables are alike."""

    def worth(avatar: ChooseAvatar) -> float:
        # The level after its last counts too: it is within a few turns' reach.
        levels = (catalogue.powers[power].levels[: n + 1] for power, n in avatar.powers.items())
        boons = [each for reached in levels for each in reached]
        return sum(map(tariff.boons, boons + [catalogue.perks[k].boons for k in avatar.perks]))

    return max((_draft(catalogue, dice, f"bot/avatar/{n}") for n in range(drafts)), key=worth)

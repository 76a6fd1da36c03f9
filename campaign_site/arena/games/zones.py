"""The zone battle, and the same game as football."""

import re
from collections.abc import Mapping
from typing import Any, ClassVar

from django import forms

from campaign_site.arena.games import Contest, Onlooker, SetupForm, offered
from campaign_site.contests.battles import Battle
from campaign_site.contests.coaching import Enemy
from campaign_site.contests.deploying import DeploymentForm
from campaign_site.contests.fields import LineUp
from campaign_site.contests.skins import BATTLE, FOOTBALL, Skin
from rules.contests.zones import BRIGADES, Army, Deployment, Reserve, bot_deployment, campaign_army
from rules.contests.zones.army import CAMPAIGN_ATTACKERS
from rules.contests.zones.deployment import STRENGTH_LIMIT
from rules.dice import Dice

EVEN_ARMY = campaign_army(values=15, level=1)
SIDES = {"own": "Your", "rival": "Their"}


class StrengthsField(forms.CharField):
    def clean(self, value: Any) -> tuple[int, ...]:
        words = re.findall(r"[^\s,;]+", super().clean(value))
        if not all(word.isdecimal() and 1 <= int(word) <= STRENGTH_LIMIT for word in words):
            raise forms.ValidationError(f"A strength is a whole number, 1 to {STRENGTH_LIMIT:,}.")
        if len(words) != BRIGADES:
            raise forms.ValidationError(f"Give {BRIGADES} strengths, not {len(words)}.")
        return tuple(map(int, words))


class ArmiesForm(SetupForm):
    skin = BATTLE

    armies = forms.ChoiceField(
        label="Strengths",
        choices=[
            ("even", f"Even: each side spreads {EVEN_ARMY.points} points"),
            ("free", "Free play: any strengths"),
        ],
        initial="even",
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Mapping[str, Any] | None = None) -> None:
        super().__init__(data)
        reserve = self.skin.reserve
        for side, whose in SIDES.items():
            self.fields[f"free_{side}"] = StrengthsField(
                label=f"{whose} ten strengths", initial="5 4 4 3 3 2 2 1 1 1", max_length=200
            )
            self._number(f"free_{side}_reserve", f"{whose} {reserve}’s strength", 2)
            self._number(f"free_{side}_uses", f"{whose} {reserve}’s {self.skin.use}s", 1)
        self._number("free_attackers", "Most attackers a side", CAMPAIGN_ATTACKERS, BRIGADES)

    def clean(self) -> None:
        if self.cleaned_data.get("armies") == "even":
            # Those fields are out of sight, where a slip could not be put right.
            for name in [name for name in self.errors if name.startswith("free_")]:
                del self.errors[name]

    def _number(self, name: str, label: str, initial: int, most: int = STRENGTH_LIMIT) -> None:
        self.fields[name] = forms.IntegerField(
            label=label, initial=initial, min_value=0, max_value=most
        )

    def setup(self) -> tuple[Army, ...]:
        given = self.cleaned_data
        if given["armies"] == "even":
            return EVEN_ARMY, EVEN_ARMY
        return tuple(
            Army(
                Reserve(given[f"free_{side}_reserve"], given[f"free_{side}_uses"]),
                most_attackers=given["free_attackers"],
                strengths=given[f"free_{side}"],
            )
            for side in SIDES
        )


class TeamsForm(ArmiesForm):
    skin = FOOTBALL


@offered
class ZoneBattle(Contest[tuple[Army, ...], Deployment]):
    """Its setup is each seat's army."""

    key = "zones"
    title = "Zone battle"
    blurb = "Deploy ten brigades in secret over five zones, then see who breaks through."
    call = "Fight a bot"
    other_ways = "Friends and free play"
    rank = 1
    board = "zones"
    rules = "contests/zone_rules.html"
    setup_form: ClassVar[type[SetupForm]] = ArmiesForm
    setup_type = tuple[Army, ...]
    move_type = Deployment
    skin: ClassVar[Skin] = BATTLE

    deployed: dict[str, Deployment] | None = None

    @property
    def movers(self) -> tuple[str, ...]:
        return () if self.deployed else tuple(self.seats)

    def play(self, moves: dict[str, Deployment]) -> None:
        self.deployed = moves

    def rival(self, seat: str) -> str:
        return self.seats[1 - self.seats.index(seat)]

    def army(self, seat: str) -> Army:
        return self.setup[self.seats.index(seat)]

    def known_enemy(self, seat: str) -> Enemy:
        return self.army(self.rival(seat))

    def bot_move(self, seat: str, dice: Dice) -> Deployment:
        return bot_deployment(self.army(seat), self.army(self.rival(seat)), dice, seat)

    def form(
        self, seat: str, names: Mapping[str, str], data: Mapping[str, Any] | None
    ) -> DeploymentForm:
        return DeploymentForm(self.army(seat), self.known_enemy(seat), data, skin=self.skin)

    def move_in(self, form: DeploymentForm) -> Deployment:
        return form.deployment

    def battle(self, names: Mapping[str, str], seat: str | None) -> Battle | None:
        if not self.deployed:
            return None
        near = seat or self.seats[0]
        far = self.rival(near)
        sides = ("You" if seat else names[near], names[far])
        return Battle(self.deployed[near], self.deployed[far], sides, self.skin)

    def shown_to(self, onlooker: Onlooker[Deployment]) -> dict[str, object]:
        return {
            "battle": self.battle(onlooker.names, onlooker.seat),
            "line_up": onlooker.own_move and LineUp(onlooker.own_move, self.skin),
        }

    def news(self, names: Mapping[str, str], seat: str) -> str:
        battle = self.battle(names, seat)
        return battle.verdict if battle else ""


@offered
class Football(ZoneBattle):
    key = "football"
    title = "Football"
    blurb = "The same game on a pitch: wings, attack, midfield, defence and a goalkeeper’s gloves."
    call = "Kick off"
    rank = 2
    setup_form = TeamsForm
    skin = FOOTBALL

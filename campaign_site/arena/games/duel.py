"""Single combat between two of the court's praetors."""

from collections.abc import Mapping
from typing import Any

from django import forms
from msgspec import Struct

from campaign_site.arena.games import Contest, Onlooker, SetupForm, offered
from campaign_site.campaigns.models import new_secret
from campaign_site.contests.chaining import ChainForm
from campaign_site.contests.duelling import Replay, move_names
from rules.contests.duel import Chain, Champion, Duel, bot_chain, fight
from rules.dice import Dice
from rules.world.catalogue.codex import Codex
from rules.world.catalogue.loading import catalogue_of
from rules.world.pieces import Item

Champions = tuple[Champion, Champion]

CODEX = Codex(catalogue_of("infernal"))
CHAMPIONS = {key: CODEX.champion(Item("praetor", key)) for key in CODEX.catalogue.praetors}
CHOICES = [
    (key, f"{each.name}: {each.hit_points} hit points, {sum(each.left(()).values())} in its pools")
    for key, each in CHAMPIONS.items()
]


class Entry(Struct, frozen=True):
    chain: Chain
    # Half of the duel's seed, drawn by the site. A contest is never told the game's own.
    luck: str


class ChampionsForm(SetupForm):
    own = forms.ChoiceField(label="Your champion", choices=CHOICES, initial=CHOICES[0][0])
    other = forms.ChoiceField(
        label="Their champion",
        choices=CHOICES,
        initial=CHOICES[1][0],
        help_text="For an even match, give both sides the same.",
    )

    def setup(self) -> Champions:
        return CHAMPIONS[self.cleaned_data["own"]], CHAMPIONS[self.cleaned_data["other"]]


@offered
class SingleCombat(Contest[Champions, Entry]):
    key = "duel"
    title = "Single combat"
    blurb = "Two praetors of the infernal court. Chain six blows and guards in secret, and watch."
    call = "Duel a bot"
    other_ways = "Friends and other champions"
    rank = 5
    board = "duel"
    rules = "contests/duel_rules.html"
    setup_form = ChampionsForm
    setup_type = Champions
    move_type = Entry

    def __init__(self, setup: object, seats: list[str]) -> None:
        super().__init__(setup, seats)
        self.champions = dict(zip(seats, self.setup, strict=True))
        self.duel: Duel | None = None

    @property
    def movers(self) -> tuple[str, ...]:
        return () if self.duel else tuple(self.seats)

    def play(self, moves: dict[str, Entry]) -> None:
        first, second = (moves[seat] for seat in self.seats)
        dice = Dice(f"{first.luck}/{second.luck}")
        self.duel = fight(self.setup, (first.chain, second.chain), dice, "arena")

    def bot_move(self, seat: str, dice: Dice) -> Entry:
        luck = dice.between(f"luck/{seat}", 0, 2**32)
        return Entry(bot_chain(self.champions[seat], dice, seat), str(luck))

    def form(
        self, seat: str, names: Mapping[str, str], data: Mapping[str, Any] | None
    ) -> ChainForm:
        return ChainForm(self.champions[seat], data)

    def move_in(self, form: ChainForm) -> Entry:
        return Entry(form.chain, new_secret())

    def shown_to(self, onlooker: Onlooker[Entry]) -> dict[str, object]:
        seat, own = onlooker.seat, onlooker.own_move
        return {
            "corners": [
                ("you" if other == seat else onlooker.names[other], champion)
                for other, champion in self.champions.items()
            ],
            "sealed": move_names(self.champions[seat], own.chain) if seat and own else None,
            "replay": self._replay(onlooker.names),
        }

    def news(self, names: Mapping[str, str], seat: str) -> str:
        replay = self._replay(names)
        return f"{replay.verdict} {replay.reason}" if replay else ""

    def _replay(self, names: Mapping[str, str]) -> Replay | None:
        return Replay(self.duel, [names[seat] for seat in self.seats]) if self.duel else None

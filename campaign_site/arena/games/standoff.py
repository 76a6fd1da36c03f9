"""The standoff."""

from collections.abc import Mapping
from typing import Any

from django import forms

from campaign_site.arena.games import Contest, Onlooker, SetupForm, offered
from campaign_site.contests.choosing import ChoiceForm
from campaign_site.contests.rounds import Telling, intention, outcome
from campaign_site.contests.tables import RoundTable
from rules.contests.standoff import LAST_ROUND, Choice, Round, bot_choice, play_round, start
from rules.dice import Dice

MOST_SEATS = 12


class SeatsForm(SetupForm):
    seats = forms.IntegerField(
        min_value=2,
        max_value=MOST_SEATS,
        initial=4,
        help_text=f"2 to {MOST_SEATS}, counting yours. Bots fill those left empty.",
    )

    def size(self) -> int:
        return int(self.cleaned_data["seats"])


@offered
class Standoff(Contest[object, Choice]):
    key = "standoff"
    title = "The standoff"
    blurb = "Two to twelve round a table. Gain, attack or guess, and all reveal at once."
    call = "Face three bots"
    other_ways = "Friends and more seats"
    rank = 4
    board = "standoff"
    rules = "contests/standoff_rules.html"
    setup_form = SeatsForm
    setup_type = object
    move_type = Choice

    def __init__(self, setup: object, seats: list[str]) -> None:
        super().__init__(setup, seats)
        self.table = start(seats)
        self.rounds: list[Round] = []

    @property
    def movers(self) -> tuple[str, ...]:
        return self.table.choosers

    def play(self, moves: dict[str, Choice]) -> None:
        self.rounds.append(play_round(self.table, moves))
        self.table = self.rounds[-1].after

    def bot_move(self, seat: str, dice: Dice) -> Choice:
        return bot_choice(self.table, seat, dice, seat)

    def form(
        self, seat: str, names: Mapping[str, str], data: Mapping[str, Any] | None
    ) -> ChoiceForm:
        return ChoiceForm(self.table, seat, names, data)

    def move_in(self, form: ChoiceForm) -> Choice:
        return form.choice

    def shown_to(self, onlooker: Onlooker[Choice]) -> dict[str, object]:
        names, seat = onlooker.names, onlooker.seat
        last = self.rounds[-1] if self.rounds else None
        return {
            "table": RoundTable(self.table, names, seat, last, onlooker.have_moved),
            "tellings": [Telling(played, names, seat) for played in reversed(self.rounds)],
            "intention": intention(onlooker.own_move, names) if onlooker.own_move else "",
            "outcome": outcome(self.table, names, seat) if self.table.over else "",
            "is_out": seat and not self.table.seat(seat).forces,
            "last_round": LAST_ROUND,
        }

    def news(self, names: Mapping[str, str], seat: str) -> str:
        if self.table.over:
            return outcome(self.table, names, seat)
        return Telling(self.rounds[-1], names, seat).summary if self.rounds else ""

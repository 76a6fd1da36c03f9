"""The Arena's games. A module here that marks a `Contest` as `@offered` adds one."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import msgspec
from django import forms

from campaign_site.arena.models import Company
from rules.dice import Dice

Setup = TypeVar("Setup")
Move = TypeVar("Move")


class SetupForm(forms.Form):
    """Every field has an initial value, so that one tap can start a game."""

    company = forms.ChoiceField(
        label="Play against",
        choices=Company.choices,
        initial=Company.BOTS,
        widget=forms.RadioSelect,
        help_text="You get a link to send to friends. At leisure, mail says when it is your move.",
    )

    def size(self) -> int:
        return 2

    def setup(self) -> object:
        return {}


@dataclass(frozen=True)
class Onlooker(Generic[Move]):
    """All that a page may know besides the rounds already revealed."""

    names: Mapping[str, str]
    seat: str | None
    own_move: Move | None
    have_moved: Collection[str]


class Contest(ABC, Generic[Setup, Move]):
    """A game of rounds in which the seats move in secret. It is told only of revealed moves.

    Its board is templates/arena/`board`.html, its rules are the template `rules`, and its picture
    is static/arena/`key`.svg.
    """

    key: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    # The words on the button that starts it against bots, and on the link to its setup form.
    call: ClassVar[str]
    other_ways: ClassVar[str]
    # Its place on the Arena's front page.
    rank: ClassVar[int]
    board: ClassVar[str]
    rules: ClassVar[str]
    setup_form: ClassVar[type[SetupForm]]
    setup_type: ClassVar[Any]
    move_type: ClassVar[Any]

    # Pages read the names above from the class itself.
    do_not_call_in_templates = True

    def __init__(self, setup: object, seats: list[str]) -> None:
        self.setup: Setup = msgspec.convert(setup, self.setup_type)
        self.seats = seats

    @property
    @abstractmethod
    def movers(self) -> tuple[str, ...]:
        """The seats that move in the open round: none, once the game is over."""

    @abstractmethod
    def play(self, moves: dict[str, Move]) -> None: ...

    @abstractmethod
    def bot_move(self, seat: str, dice: Dice) -> Move: ...

    @abstractmethod
    def form(
        self, seat: str, names: Mapping[str, str], data: Mapping[str, Any] | None
    ) -> forms.Form: ...

    @abstractmethod
    def move_in(self, form: Any) -> Move:
        """The move that a valid form of its own holds."""

    @abstractmethod
    def shown_to(self, onlooker: Onlooker[Move]) -> dict[str, object]:
        """What its board's template needs."""

    @abstractmethod
    def news(self, names: Mapping[str, str], seat: str) -> str:
        """What last happened, in a sentence or two. Empty before the first round."""


AnyContest = Contest[Any, Any]
Offered = TypeVar("Offered", bound=type[AnyContest])

CONTESTS: dict[str, type[AnyContest]] = {}


def offered(contest: Offered) -> Offered:
    CONTESTS[contest.key] = contest
    return contest

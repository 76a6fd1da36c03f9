"""How a working, the smallest part of a ritual or event card, is declared and called."""

from collections.abc import Callable
from typing import NamedTuple

from rules.world.catalogue.workings import WORKS, Scope, Sense, Working
from rules.world.ids import CantonId, EntryId, StateId
from rules.world.pieces import Legion
from rules.world.play import Play


class Casting(NamedTuple):
    """One working on one of its subjects."""

    play: Play
    caster: StateId
    source: EntryId
    working: Working
    # For its dice.
    label: str
    # The caster itself, unless the working is on a state.
    state: StateId
    legion: Legion | None = None
    cantons: tuple[CantonId, ...] = ()

    @property
    def amount(self) -> int:
        return self.working.amount

    @property
    def until(self) -> int:
        return self.play.world.turn + self.working.turns

    @property
    def subject(self) -> Legion:
        assert self.legion
        return self.legion

    def add(self, field: str, record: object) -> None:
        """One more record in a field of the state's household."""
        records = getattr(self.play.world.household(self.state), field)
        self.play.court.amend(self.state, **{field: (*records, record)})


Work = Callable[[Casting], None]

_WORKS: dict[str, tuple[Work, bool]] = {}


def working(
    name: str, scope: Scope, text: str, *, foreseeable: bool = False
) -> Callable[[Work], Work]:
    """Use it anywhere in `court`, and catalogues may say `does = name`.

    `Working.describe` fills in the text. Rehearsals run only what is `foreseeable`, which must
    hang neither on dice nor on secrets.
    """

    def declare(work: Work) -> Work:
        WORKS[name], _WORKS[name] = Sense(scope, text), (work, foreseeable)
        return work

    return declare


def cast(casting: Casting) -> None:
    work, foreseeable = _WORKS[casting.working.does]
    if foreseeable or not casting.play.rehearsing:
        work(casting)

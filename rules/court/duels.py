"""Single combat in a campaign: training praetors, naming one, and the duel itself."""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec import Meta

from rules.contests.duel import MOST_MOVES, Champion, Duel, bot_chain, fight
from rules.court.items import alter, find, forfeit, praetors
from rules.court.orders import CourtOrder, no_such_entry
from rules.court.vendettas import end_vendetta
from rules.world.catalogue.purse import Purse, Resource
from rules.world.households import Nomination
from rules.world.ids import EntryId, StateId
from rules.world.pieces import Item, Lesson
from rules.world.play import Event, Play, Problem, Question, Reply
from rules.world.position import Position
from rules.world.treaties import Vendetta

PAID_IN: dict[Lesson, Resource] = {
    "attack": "souls",
    "defence": "obols",
    "infernal": "brimstone",
    "hit_points": "gall",
}
FIRST_LESSON = 2


class PraetorTrained(Event, frozen=True):
    praetor: EntryId
    lesson: Lesson


class DuelFought(Event, frozen=True):
    """For the two states, the claimant first in each pair. The rest learn only who won."""

    states: tuple[StateId, StateId]
    praetors: tuple[EntryId, EntryId]
    duel: Duel


class DuelForfeited(Event, frozen=True):
    state: StateId
    rival: StateId


def champion_of(position: Position, praetor: Item) -> Champion:
    return position.codex.champion(praetor, position.boon(praetor.owner, "vigour"))


def _praetor(position: Position, state: StateId, entry: EntryId | None) -> Item | None:
    return next((each for each in praetors(position, state) if each.entry == entry), None)


class TrainPraetor(CourtOrder, frozen=True):
    praetor: EntryId
    lesson: Lesson

    @classmethod
    def choices(cls, position: Position, state: StateId) -> Iterator[Self]:
        return (cls(each.entry, lesson) for each in praetors(position, state) for lesson in PAID_IN)

    def replaces(self, other: object) -> bool:
        return False

    def objection(self, position: Position, state: StateId) -> Problem | None:
        if self.praetor not in position.codex.catalogue.praetors:
            return no_such_entry()
        if not (praetor := _praetor(position, state, self.praetor)):
            return Problem("not_your_item", entry=self.praetor)
        if len(praetor.training) >= position.codex.customs.most_training:
            return Problem("fully_trained", lasting=True, entry=self.praetor)
        return None

    def price(self, position: Position, state: StateId) -> Purse:
        praetor = _praetor(position, state, self.praetor)
        lessons = len(praetor.training) if praetor else 0
        return Purse.of([PAID_IN[self.lesson]] * (FIRST_LESSON + lessons))

    def perform(self, play: Play, state: StateId) -> None:
        found = find(play.world, state, self.praetor)
        assert found
        alter(play.world, *found, training=(*found[0].training, self.lesson))
        play.confide(state, PraetorTrained(self.praetor, self.lesson))


def nominee(position: Position, state: StateId, rival: StateId) -> Nomination | None:
    """A nomination stands only while the state has the praetor."""
    named = (each for each in position.household(state).nominations if each.rival == rival)
    return next((each for each in named if _praetor(position, state, each.praetor)), None)


def mightiest(position: Position, state: StateId) -> EntryId | None:
    def might(praetor: Item) -> int:
        champion = champion_of(position, praetor)
        return champion.hit_points + 2 * sum(champion.left(()).values())

    owned = praetors(position, state)
    return max(owned, key=might).entry if owned else None


class NameChampion(Reply, frozen=True):
    """With no `chain` the praetor makes its own. With no `praetor` the state waits.

    When the time is up, a state that has named nobody sends its mightiest.
    """

    rival: StateId
    praetor: EntryId | None = None
    chain: Annotated[tuple[EntryId, ...], Meta(max_length=MOST_MOVES)] = ()

    @property
    def topic(self) -> str:
        return f"champion/{self.rival}"

    @classmethod
    def questions(cls, position: Position, state: StateId) -> Iterator[Question]:
        for vendetta in position.treaties.vendettas:
            if vendetta.single_combat and state in vendetta.pair:
                rival = vendetta.rival if state == vendetta.claimant else vendetta.claimant
                if not nominee(position, state, rival):
                    named = (cls(rival, each.entry) for each in praetors(position, state))
                    wait = cls(rival)
                    yield Question("champion", vendetta, (*named, wait), wait, vendetta.until)

    def flaw(self, position: Position, state: StateId, question: Question) -> Problem | None:
        if not self.praetor:
            return super().flaw(position, state, question)
        if not (praetor := _praetor(position, state, self.praetor)):
            return Problem("not_your_item", entry=self.praetor)
        return Problem("bad_chain") if champion_of(position, praetor).fault(self.chain) else None

    def run(self, play: Play, state: StateId) -> None:
        if self.praetor:
            kept = (n for n in play.world.household(state).nominations if n.rival != self.rival)
            named = Nomination(self.rival, self.praetor, self.chain)
            play.court.amend(state, nominations=(*kept, named))


def fight_duels(play: Play) -> None:
    for vendetta in play.world.treaties.vendettas:
        if not vendetta.single_combat:
            continue
        overdue = play.world.turn >= vendetta.until
        claimant, rival = vendetta.pair
        ours = _entrant(play.world, claimant, rival, overdue=overdue)
        theirs = _entrant(play.world, rival, claimant, overdue=overdue)
        if ours and theirs:
            _duel(play, vendetta, (ours, theirs))
        elif overdue:
            loser, winner = (rival, claimant) if ours else (claimant, rival)
            play.announce(DuelForfeited(loser, winner))
            end_vendetta(play, vendetta, winner)


def _entrant(
    position: Position, state: StateId, rival: StateId, *, overdue: bool
) -> Nomination | None:
    if (named := nominee(position, state, rival)) or not overdue:
        return named
    champion = mightiest(position, state)
    return Nomination(rival, champion) if champion else None


def _duel(play: Play, vendetta: Vendetta, named: tuple[Nomination, Nomination]) -> None:
    world, label = play.world, "/".join(vendetta.pair)
    ours, theirs = (find(world, s, n.praetor) for s, n in zip(vendetta.pair, named, strict=True))
    assert ours and theirs
    champions = champion_of(world, ours[0]), champion_of(world, theirs[0])
    first, second = (
        named[side].chain or bot_chain(champions[side], play.dice, f"{label}/{side}")
        for side in (0, 1)
    )
    duel = fight(champions, (first, second), play.dice, label)
    told = DuelFought(vendetta.pair, (named[0].praetor, named[1].praetor), duel)
    play.dispatches.append((vendetta.pair, told))
    victor, (fallen, holder) = (theirs, ours) if duel.winner else (ours, theirs)
    forfeit(play, fallen, "duel", holder)
    alter(world, *victor, level=victor[0].level + 1)
    end_vendetta(play, vendetta, vendetta.pair[duel.winner])

"""What rituals and event cards share: how they are aimed, and how their workings are applied."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta

from rules.court.casting import Casting, cast
from rules.court.decoys import dispel
from rules.court.hosts import most_glorious
from rules.court.orders import CourtOrder, not_a_rival, others
from rules.world.catalogue.entries import Spell
from rules.world.catalogue.workings import AIMS, Aim
from rules.world.ids import CantonId, EntryId, LegionId, StateId
from rules.world.pieces import Legion
from rules.world.play import Event, Play, Problem
from rules.world.position import Position, View

# The fields that each aim takes. Any other takes none.
FIELDS: dict[Aim, set[str]] = {
    "rival": {"target"},
    "enemy": {"target"},
    "legion": {"subject"},
    "own_legion": {"subject"},
    "mirror": {"subject", "cantons"},
    "canton": {"cantons"},
}


class NothingFound(Event, frozen=True):
    """The legion aimed at was gone, a decoy, pinned, or the prize of a twist."""

    source: EntryId


def aims(position: Position, state: StateId, aim: Aim) -> Iterator[dict[str, Any]]:
    """The fields of each way of aiming that is worth offering."""
    ours = [legion for legion in position.legions.values() if legion.state == state]
    match aim:
        case "rival" | "enemy":
            yield from ({"target": other} for other in others(position, state))
        case "legion":
            hostile = (x for x in _known(position) if position.treaties.hostile(state, x.state))
            yield from ({"target": legion.state, "subject": legion.id} for legion in hostile)
        case "own_legion":
            yield from ({"subject": legion.id} for legion in ours)
        case "mirror":
            most, grounds = decoys_allowed(position, state), decoy_grounds(position, state)
            for legion in ours if grounds else ():
                near = position.board.horizon(legion.canton)
                cantons = sorted(grounds, key=near.__contains__, reverse=True)[:most]
                yield {"subject": legion.id, "cantons": tuple(cantons)}
        case "canton":
            theirs = (c for c in position.board.strongholds if position.owners.get(c) != state)
            yield from ({"cantons": (canton,)} for canton in theirs)
        case _:
            yield {}


def _known(position: Position) -> list[Legion]:
    sightings = position.sightings.values() if isinstance(position, View) else ()
    remembered = {each.legion.id: each.legion for each in sightings if each.legion}
    return [x for x in (remembered | position.legions).values() if x.id not in position.twists]


def decoys_allowed(position: Position, state: StateId) -> int:
    return max(1, position.boon(state, "decoys"))


def decoy_grounds(position: Position, state: StateId) -> list[CantonId]:
    """Only its own cantons: anywhere else a real legion would be seen to take the ground."""
    ours = (c for c in position.board.cantons.values() if position.owners.get(c.id) == state)
    return [c.id for c in ours if c.terrain != "impassable" and not position.at(c.id)]


class Aimed(CourtOrder, frozen=True, kw_only=True):
    # A state; or that of a hostile `subject`, and None if it is neutral.
    target: StateId | None = None
    subject: LegionId | None = None
    cantons: Annotated[tuple[CantonId, ...], Meta(max_length=20)] = ()

    def misaimed(self, position: Position, state: StateId, aim: Aim) -> Problem | None:
        """It never looks for a hostile legion, so a refusal cannot tell what is there."""
        given = {field for field in ("target", "subject", "cantons") if getattr(self, field)}
        given -= {"target"} if aim == "legion" else set()
        most = 1 if aim == "canton" else len(set(self.cantons))
        if given != FIELDS.get(aim, set()) or len(self.cantons) > most:
            return Problem("badly_aimed", lasting=True)
        if self.target and (problem := not_a_rival(position, state, self.target)):
            return problem
        if aim in ("enemy", "legion") and not position.treaties.hostile(state, self.target):
            return Problem("not_hostile", state=self.target)
        return self._not_ours(position, state) if aim in ("own_legion", "mirror") else None

    def _not_ours(self, position: Position, state: StateId) -> Problem | None:
        legion = position.legions.get(self.subject or "")
        if not legion or legion.state != state:
            return Problem("not_your_legion", lasting=True)
        if legion.pinned:
            return Problem("pinned")
        if len(self.cantons) > (most := decoys_allowed(position, state)):
            return Problem("too_many_decoys", amount=most)
        grounds = decoy_grounds(position, state) if self.cantons else []
        unfit = next((canton for canton in self.cantons if canton not in grounds), None)
        return Problem("no_ground_for_decoy", canton=unfit) if unfit else None

    def finds_its_mark(self, play: Play, state: StateId, source: EntryId, aim: Aim) -> bool:
        if aim != "legion":
            return True
        legion = play.world.legions.get(self.subject or "")
        exposed = legion and not legion.pinned and legion.id not in play.world.twists
        if legion and exposed and legion.state == self.target:
            return True
        dispel(play, lambda owner, d: (owner, d.id) == (self.target, self.subject), state)
        play.confide(state, NothingFound(source))
        return False

    def work(self, play: Play, state: StateId, source: EntryId, spell: Spell) -> None:
        label = f"working/{state}/{play.phase}"
        struck = self._struck(play, state, spell.aim, label)
        for number, working in enumerate(spell.workings):
            legion = play.world.legions.get(self.subject or "")
            # An earlier working may have destroyed it.
            for each in struck if legion or not self.subject else ():
                tag = f"{label}/{number}/{each}"
                cast(Casting(play, state, source, working, tag, each, legion, self.cantons))

    def _struck(self, play: Play, state: StateId, aim: Aim, label: str) -> list[StateId]:
        if play.rehearsing and aim not in ("self", "own_legion", "mirror"):
            return []
        match aim:
            case "everyone":
                return play.world.regent_order()
            case "anyone":
                return [play.dice.pick(label, play.world.regent_order())]
            case "leaders":
                return most_glorious(play.world)
        return [self.target if self.target and AIMS[aim].scope == "state" else state]

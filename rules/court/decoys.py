"""Decoys. One is only a note in its household: views draw it from the legion that it copies."""

from collections.abc import Callable, Container, Iterator

from msgspec.structs import replace

from rules.field.twists import hand_on
from rules.world.households import Decoy
from rules.world.ids import CantonId, LegionId, StateId
from rules.world.pieces import Banner, Legion, Party
from rules.world.play import Event, Play
from rules.world.position import Position, World


class DecoysRaised(Event, frozen=True):
    legion: Banner
    cantons: tuple[CantonId, ...]
    until: int


class DecoyVanished(Event, frozen=True):
    """For its state, and for any whose legion or order found it out."""

    decoy: str
    state: StateId
    canton: CantonId


def image(position: Position, decoy: Decoy) -> Legion:
    """The legion that others take it for."""
    return replace(position.legions[decoy.of], id=decoy.id, canton=decoy.canton, pinned=False)


def all_decoys(world: World) -> Iterator[tuple[StateId, Decoy]]:
    households = world.court.households.items() if world.court else ()
    return ((state, decoy) for state, household in households for decoy in household.decoys)


def raise_decoys(play: Play, legion: Legion, cantons: tuple[CantonId, ...]) -> None:
    """They take the place of any that the legion had."""
    world, state = play.world, legion.state
    assert state
    dispel(play, lambda owner, d: d.of == legion.id or (owner == state and d.canton in cantons))
    until = world.turn + max(1, world.boon(state, "decoy_turns"))
    ids = (play.dice.new_id(f"decoy/{state}/{play.phase}/{canton}") for canton in cantons)
    decoys = (Decoy(i, legion.id, c, world.turn, until) for i, c in zip(ids, cantons, strict=True))
    play.court.amend(state, decoys=(*world.household(state).decoys, *decoys))
    play.confide(state, DecoysRaised(legion.banner, cantons, until))


def dispel(
    play: Play, doomed: Callable[[StateId, Decoy], bool], finder: StateId | None = None
) -> None:
    for state, decoy in list(all_decoys(play.world)):
        if doomed(state, decoy):
            others = tuple(each for each in play.world.household(state).decoys if each != decoy)
            play.court.amend(state, decoys=others)
            witnesses = (state, finder) if finder and finder != state else (state,)
            play.dispatches.append((witnesses, DecoyVanished(decoy.id, state, decoy.canton)))


def trample(play: Play, cantons: Container[CantonId], finder: StateId | None) -> None:
    dispel(play, lambda _, decoy: decoy.canton in cantons, finder)


def dispel_the_impossible(play: Play) -> None:
    """Those whose legion is gone, or whose canton is occupied or no longer their state's."""
    world = play.world
    for _, decoy in list(all_decoys(world)):
        if intruder := world.at(decoy.canton):
            trample(play, [decoy.canton], intruder.state)
    dispel(play, lambda s, d: d.of not in world.legions or world.owners.get(d.canton) != s)


def shuffle_in(play: Play) -> None:
    """A legion copied this turn takes a new id too, or its old one would mark it as the real."""
    world = play.world
    copied = {d.of: state for state, d in all_decoys(world) if d.raised == world.turn}
    for old, state in copied.items():
        _rename(play, state, old, play.dice.new_id(f"decoy/original/{old}"))


def _rename(play: Play, state: StateId, old: LegionId, new: LegionId) -> None:
    world, household = play.world, play.world.household(state)
    legion = world.legions[old]
    world.remove(old)
    legion = world.place(replace(legion, id=new, origins=legion.origins or (old,)))
    hand_on(world, old, new)

    def renamed(party: Party) -> Party:
        return replace(party, legions=tuple(new if x == old else x for x in party.legions))

    world.engagements = [
        replace(each, attacker=renamed(each.attacker), defender=renamed(each.defender))
        for each in world.engagements
    ]
    play.court.amend(
        state,
        decoys=tuple(replace(d, of=new) if d.of == old else d for d in household.decoys),
        promotions=tuple(
            replace(p, legion=legion.banner) if p.legion.id == old else p
            for p in household.promotions
        ),
    )

"""What a bot supposes of the cantons that it cannot see."""

from msgspec.structs import replace

from rules.rehearsal import imagine
from rules.world.ids import CantonId
from rules.world.pieces import THOUSAND, Troops
from rules.world.position import View, World


def suppose(view: View) -> World:
    """The world that a view implies, but with the fog not taken for empty."""
    world = imagine(view)
    world.settings = replace(view.settings, luck=False)
    for canton, sighting in view.sightings.items():
        # Neutrals do not march, so they are still where they were seen.
        if sighting.legion and not sighting.legion.state and not world.at(canton):
            world.place(sighting.legion)
    usual = _usual_garrisons(world)
    for canton, value in view.board.strongholds.items():
        if canton not in view.in_sight and usual:
            likest = usual[min(usual, key=lambda known: abs(known - value))]
            if garrison := _garrison(view, canton, likest):
                world.garrisons[canton] = garrison
    return world


def _usual_garrisons(world: World) -> dict[int, Troops]:
    """The largest known for each value of stronghold."""
    by_size = sorted(world.garrisons.items(), key=lambda item: item[1].full)
    return {world.board[canton].value: garrison for canton, garrison in by_size if garrison.full}


def _garrison(view: View, canton: CantonId, likest: Troops) -> Troops | None:
    sighting = view.sightings.get(canton)
    if not sighting or not sighting.turn:
        return replace(likest, men=likest.full)
    if not sighting.garrison:
        return None
    seen = sighting.garrison.men
    recovered = min(likest.full, seen + THOUSAND * (view.turn - sighting.turn))
    return replace(sighting.garrison, men=max(seen, recovered))

"""How a twist ends: won, lapsed, or left without its legion."""

from msgspec.structs import replace

from rules.politics.ledger import Scored, score
from rules.world.ids import CantonId, StateId
from rules.world.play import Event, Play
from rules.world.twists import Twist


class TwistEnded(Event, frozen=True):
    """With no winners, nobody has the prize."""

    twist: str
    title: str
    canton: CantonId
    winners: tuple[StateId, ...] = ()
    share: int = 0


def end_twist(play: Play, twist: Twist, winners: tuple[StateId, ...] = ()) -> None:
    world = play.world
    del world.twists[twist.id]
    # One that is pinned as the campaign ends stays in its engagement.
    if (legion := world.legions.get(twist.id)) and not legion.pinned:
        world.remove(legion.id)
    winners = tuple(state for state in winners if not world.states[state].out)
    share = twist.prize // len(winners) if winners else 0
    play.announce(TwistEnded(twist.id, twist.title, twist.canton, winners, share))
    for state in winners:
        entry = Scored(state, "glory", share, "twist", cantons=(twist.canton,), reason=twist.title)
        score(play, entry)


def end_spent_twists(play: Play) -> None:
    """A battle or standoff that began in time is played out first."""
    world = play.world
    for twist in list(world.twists.values()):
        legion = world.legions.get(twist.id)
        late = world.turn > twist.last_turn and not twist.contest
        if not legion or world.outcome or (late and not legion.pinned):
            end_twist(play, twist)
        elif legion.canton != twist.canton:
            moved = replace(twist.legion, canton=legion.canton)
            world.twists[twist.id] = replace(twist, legion=moved)

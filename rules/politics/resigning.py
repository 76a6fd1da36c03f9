from msgspec.structs import replace

from rules.politics.ledger import Scored, score
from rules.politics.victory import check_last_rival
from rules.world.ids import StateId
from rules.world.play import Event, IllegalStepError, Play, Step
from rules.world.position import Position

TO_AN_ALLY = 20
TO_AN_OUTSIDER = 30
TO_ALL_IF_UNALLIED = 50
MORE_TO_AN_ENEMY = 40


class StateResigned(Event, frozen=True):
    state: StateId


def penalties(position: Position, leaver: StateId) -> dict[StateId, int]:
    """The Political points that each rival would lose."""
    side = position.side(leaver)
    to_others = TO_AN_OUTSIDER if len(side) > 1 else TO_ALL_IF_UNALLIED
    return {
        rival.id: (TO_AN_ALLY if rival.id in side else to_others)
        + (MORE_TO_AN_ENEMY if position.treaties.relation(leaver, rival.id) == "war" else 0)
        for rival in position.rivals()
        if rival.id != leaver
    }


class Resign(Step, frozen=True):
    state: StateId

    def run(self, play: Play) -> None:
        world = play.world
        leaver = world.states[self.state]
        if not leaver.is_rival:
            raise IllegalStepError(
                f"{leaver.name} {'is out' if leaver.out else 'has resigned'} already"
            )
        play.announce(StateResigned(leaver.id))
        for rival, penalty in penalties(world, leaver.id).items():
            score(play, Scored(rival, "political", -penalty, "resignation", leaver.id))
        world.states[leaver.id] = replace(leaver, resigned=True)
        world.treaties = world.treaties.without(leaver.id)
        check_last_rival(play)

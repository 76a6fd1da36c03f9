from rules.politics.diplomacy import Embassy
from rules.politics.ledger import Scored, score
from rules.world.ids import StateId
from rules.world.pieces import Command
from rules.world.play import Event, Play, Problem
from rules.world.position import Position

DECLARATION = 10


class WarDeclared(Event, frozen=True):
    state: StateId
    on: tuple[StateId, ...]


class DeclareWar(Embassy, frozen=True):
    def enemies(self, position: Position, state: StateId) -> tuple[StateId, ...]:
        """The target and its allies, but for those already at war with `state`."""
        side = position.side(self.target)
        return tuple(s for s in side if position.treaties.relation(state, s) != "war")

    def objection(self, position: Position, state: StateId) -> Problem | None:
        if not position.settings.declarations:
            return Problem("no_declarations", lasting=True)
        if self.target in position.side(state):
            return Problem("is_ally", state=self.target)
        enemies = self.enemies(position, state)
        signed = position.treaties.signed.get(state, {})
        for enemy in sorted(enemies, key=lambda enemy: enemy != self.target):
            if enemy in signed and position.turn < (
                free := signed[enemy] + position.settings.treaty_turns
            ):
                # Any other enemy might yet leave the target's alliance.
                return Problem("truce", lasting=enemy == self.target, state=enemy, amount=free)
        return None if enemies else Problem("already_at_war", state=self.target)

    def run(self, play: Play, command: Command) -> None:
        world, state = play.world, command.state
        enemies = self.enemies(world, state)
        world.treaties = world.treaties.relating([(state, enemy) for enemy in enemies], "war")
        play.announce(WarDeclared(state, enemies))
        for enemy in enemies:
            score(play, Scored(state, "political", DECLARATION, "declared_war", enemy))
            score(play, Scored(enemy, "political", -DECLARATION, "war_declared_by", state))

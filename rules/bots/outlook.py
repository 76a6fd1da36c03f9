"""What a bot makes of its view, kept up to date as it settles on each order."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from rules.bots.bearings import Bearings, approach, take_bearings
from rules.bots.character import Skill, temperament_of
from rules.bots.court.tariff import Tariff
from rules.bots.guesswork import suppose
from rules.bots.stakes import Stakes, turns_left
from rules.contests.effects import Effect
from rules.dice import Dice
from rules.field.routes import Route, best_routes
from rules.field.supply import Supply
from rules.politics.war import DeclareWar
from rules.turn import carry_out
from rules.world.ids import CantonId, LegionId, StateId
from rules.world.pieces import Command, Legion, Troops
from rules.world.play import Order, Play
from rules.world.position import View

FARTHEST_THREAT = 3
# How many of a rival's cantons each legion heads for, when a vendetta asks for cantons.
CANTONS_SOUGHT = 2


class Outlook:
    def __init__(self, view: View, command: Command, skill: Skill) -> None:
        self.view = view
        self.command = command
        self.state = command.state
        self.skill = skill
        self.temperament = temperament_of(view, self.state)
        self.stakes = Stakes(view, self.state, skill.focus)
        self.tariff = Tariff(view, self.state, self.stakes)
        self.turns_left = turns_left(view)
        self.trials = skill.trials if view.settings.luck else 1
        # The world as the orders chosen so far would leave it.
        self.world = suppose(view)
        self.play = Play(self.world, Dice("outlook"), rehearsing=True)
        self.chosen: list[Order] = []
        self.supply = Supply(self.world, self.state)
        # What `appraisal.safety` has worked out, which is most of a bot's thinking.
        self.posts: dict[tuple[Legion, CantonId], float] = {}
        # What holds only until an order changes the map.
        self.assaults: dict[tuple[Legion, CantonId], tuple[float, float]] = {}
        self.parties: dict[tuple[str | None, ...], tuple[LegionId, ...]] = {}
        self.captures: dict[CantonId, float] = {}
        self.marches: dict[Legion, list[tuple[float, Order]]] = {}
        self._effects: dict[tuple[object, ...], tuple[Effect, ...]] = {}
        self._routes: dict[Legion, list[Route]] = {}
        self._approaches: dict[Legion, dict[CantonId, int]] = {}

    def adopt(self, order: Order) -> None:
        treaties, owners = self.world.treaties, self.world.owners.copy()
        before = set(self.world.legions.values())
        self.chosen.append(order)
        carry_out(self.play, self.command, len(self.chosen), order)
        changed = {legion.canton for legion in before ^ set(self.world.legions.values())}
        changed.update(canton for canton, _ in self.world.owners.items() - owners.items())
        if treaties is not self.world.treaties:
            changed = set(self.world.board.cantons)
        self.supply = Supply(self.world, self.state)
        if changed:
            self.forget(changed)

    def reconsider(self) -> None:
        """A vendetta opens a border and sets a goal, so nothing worked out before it holds."""
        self.forget(set(self.world.board.cantons))
        vars(self).pop("bearings", None)

    def forget(self, changed: set[CantonId]) -> None:
        """All battles and marches weighed so far, and the posts and routes near these cantons."""
        self.assaults, self.parties, self.captures, self.marches = {}, {}, {}, {}
        near = changed.union(*(self.world.board[canton].neighbours for canton in changed))
        self.posts = {post: worth for post, worth in self.posts.items() if post[1] not in near}
        self._routes = {
            legion: routes
            for legion, routes in self._routes.items()
            if changed.isdisjoint(route.path[-1] for route in routes)
        }

    @property
    def side(self) -> tuple[StateId, ...]:
        return self.world.side(self.state)

    @property
    def slots_left(self) -> int:
        return self.view.slots(self.command) - len(self.chosen)

    def hostile(self, other: StateId | None) -> bool:
        return self.world.treaties.hostile(self.state, other)

    def free_legions(self) -> Iterator[Legion]:
        return (legion for legion in self.world.legions_of(self.command) if not legion.pinned)

    def routes(self, legion: Legion) -> list[Route]:
        if legion not in self._routes:
            self._routes[legion] = list(best_routes(self.world, legion).values())
        return self._routes[legion]

    def effects(self, troops: Troops) -> tuple[Effect, ...]:
        key = troops.abilities, troops.attachments
        if key not in self._effects:
            self._effects[key] = self.world.effects(troops)
        return self._effects[key]

    def approach(self, legion: Legion, rival: StateId) -> dict[CantonId, int]:
        """A rival's cantons that a legion could soon reach in a vendetta, the nearest first."""
        if legion not in self._approaches:
            self._approaches[legion] = approach(self.world, legion)
        reach = self._approaches[legion].items()
        return {canton: cost for canton, cost in reach if self.holder(canton) == rival}

    def holder(self, canton: CantonId) -> StateId | None:
        """Whom a march on a canton would have to fight."""
        legion = self.world.at(canton)
        return legion.state if legion else self.world.owners.get(canton)

    @cached_property
    def battle_glory(self) -> int:
        return self.world.boon(self.state, "battle_glory") if self.world.court else 0

    @cached_property
    def fair_game(self) -> set[StateId]:
        """The states that it is free to declare war on."""
        return {
            order.target
            for order in DeclareWar.candidates(self.world, self.command)
            if self.skill.sovereign and not order.obstacle(self.world, self.command)
        }

    @cached_property
    def threats(self) -> dict[CantonId, list[Legion]]:
        """The foreign legions that could strike each canton, if need be by declaring war."""
        threats = defaultdict(list)
        for legion in self.world.legions.values():
            if legion.state and legion.state not in self.side and not legion.pinned:
                reach = {legion.canton}
                for _ in range(min(legion.move + 1, FARTHEST_THREAT)):
                    reach.update(*[self.world.board[canton].neighbours for canton in reach])
                for canton in reach:
                    threats[canton].append(legion)
        return dict(threats)

    @cached_property
    def bearings(self) -> Bearings:
        world = self.world
        prey = {None, *self.fair_game, *filter(self.hostile, world.states)}
        goals = [
            canton
            for canton in world.board.strongholds
            if (owner := world.owners.get(canton)) in prey
            or (owner == self.state and canton in self.threats)
        ]
        goals += [legion.canton for legion in world.legions.values() if self.hostile(legion.state)]
        for goal in world.household(self.state).goals:
            for legion in self.free_legions() if goal.kind == "cantons" else ():
                goals += list(self.approach(legion, goal.rival))[:CANTONS_SOUGHT]
        shut = {
            s for s in world.states if world.treaties.relation(self.state, s) == "closed"
        } - prey
        barred = {canton for canton, owner in world.owners.items() if owner in shut}
        barred.update(
            x.canton for x in world.legions.values() if x.state not in {*prey, *self.side}
        )
        return take_bearings(world.board, goals, barred)

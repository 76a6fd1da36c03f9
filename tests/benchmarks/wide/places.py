"""One of a site's campaigns, its people, and the ways to bring about a state of play in it."""

from functools import cached_property

from msgspec.structs import replace

from campaign_site.journal.sitting import locked
from campaign_site.orders.models import Order, Sheet
from campaign_site.orders.sheets import read_sheets
from campaign_site.turns.between import take_step
from rules.amendments import AmendScore, AmendTreaty, RaiseLegion
from rules.field.marching import March
from rules.field.routes import best_routes
from tests.benchmarks.wide import calls
from tests.benchmarks.wide.sites import close, fill_sheets


class Place:
    def __init__(self, site, name, table=None):
        self.site, self.name, self.table = site, name, table or getattr(site, name)
        self.campaign, self.slug = self.table.campaign, self.table.campaign.slug
        sitting = self.table.sitting
        self.seat, self.rival = (sitting.seat_of(site.stage.people[x]) for x in ("owner", "rival"))

    @property
    def turn(self):
        return self.table.turn

    @property
    def world(self):
        return self.table.world

    @cached_property
    def legion(self):
        """The owner's with the most places to go."""
        world = self.world
        return max(world.legions_of(self.seat.command), key=lambda x: len(best_routes(world, x)))

    @cached_property
    def near(self):
        *_, last = best_routes(self.world, self.legion) or [self.legion.canton]
        return last

    @cached_property
    def far(self):
        *_, last = self.world.board.strongholds
        return last

    def get(self, route, /, *args, **query):
        return calls.get(route, self.slug, *args, **query).but(self.name)

    def post(self, route, /, *args, **fields):
        """As any form of the campaign does, it names the turn."""
        turn = {} if route.startswith("api:") else {"turn": self.turn.pk}
        return calls.post(route, self.slug, *args, **turn | fields).but(self.name)

    def say(self, operation, /, *args, **fields):
        """To the API, for the open turn."""
        return self.post(f"api:{operation}", *args, turn_id=self.turn.pk, **fields)

    def rule(self, route, /, *args, **fields):
        token = f"{route.replace(':', '-')}-{self.turn.head.number}"
        ruling = {"who": "umpire", "reason": "For the record", "token": token}
        return self.post(route, *args, **ruling | fields)

    def step(self, *moves):
        for move in moves:
            with locked(self.slug) as sitting:
                take_step(sitting, move)

    def settle_on(self, **settings):
        """Changes the settings, and puts the end far off."""

        def change(world):
            world.settings = replace(world.settings, last_turn=world.turn + 100, **settings)

        self.table.rewrite(change)

    def close_with(self, orders=None):
        """Closes a turn in which only these seats give an order. All then fill their sheets."""
        Order.objects.filter(sheet__turn=self.turn).delete()
        Sheet.objects.filter(turn=self.turn).update(replies="[]", ready=True)
        sheets = read_sheets(self.table.sitting)
        for seat, order in (orders or {}).items():
            sheets[seat.pk].write({1: order})
        close(self.table)
        fill_sheets(self.table.sitting)

    def play(self, turns):
        for _ in range(turns):
            close(self.table)
            fill_sheets(self.table.sitting)

    def open_ground(self):
        """An empty plain canton and two of its neighbours, none of them now anyone's."""
        world = self.world

        def is_open(key):
            canton = world.board[key]
            return canton.terrain == "plain" and not (world.at(key) or canton.value)

        middle = next(
            canton
            for canton in world.board.cantons.values()
            if all(map(is_open, (canton.id, *canton.neighbours)))
        )
        ground = middle.id, *middle.neighbours[:2]
        self.table.rewrite(lambda world: [world.owners.pop(key, None) for key in ground])
        return ground

    def raise_for(self, seat, canton):
        self.step(RaiseLegion(canton, "Reserve", 20_000, seat.state.key, melee=4))
        return self.world.at(canton)

    def agree(self, standing):
        """Sets how the owner stands to the rival."""
        pair = self.seat.state.key, self.rival.state.key
        if self.world.treaties.relation(*pair) != standing or pair[1] in self.world.side(pair[0]):
            self.step(AmendTreaty(*pair, standing))

    def grant_points(self, seat):
        self.step(*(AmendScore(seat.state.key, x, 100, "Aid") for x in ("political", "glory")))

    def engage(self, method):
        """The engagement in which the owner has just attacked the rival."""
        self.settle_on(battles=method, supply=False)
        self.agree("war")
        field, camp, _ = self.open_ground()
        self.raise_for(self.rival, field)
        self.close_with({self.seat: March(self.raise_for(self.seat, camp).id, (field,))})
        return self.world.engagement_at(field)

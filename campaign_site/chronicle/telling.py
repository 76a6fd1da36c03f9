"""The chronicle's text, maps and charts, put together."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import groupby

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign_site.cantons.drawing.sprite import sprite_url, symbols
from campaign_site.cantons.liveries import HATCHES, Livery
from campaign_site.chronicle import commanders, disclosures
from campaign_site.chronicle.chapters import Chapter, Narrator
from campaign_site.chronicle.history import History
from campaign_site.chronicle.replay import Film
from campaign_site.gazette.sketches import Sketcher
from campaign_site.gazette.stories import claim
from campaign_site.gazette.voices import Voice
from campaign_site.journal.sitting import Sitting
from campaign_site.play.charts import LineChart, charted, line_chart
from campaign_site.reports.accounts import Account
from rules.field.battles import BattleFought
from rules.world.ids import StateId
from rules.world.pieces import State
from rules.world.position import World

WIDE = 900


def tell(sitting: Sitting) -> SafeString:
    """It refers to no other file, save for a map's picture, which the page defines."""
    context = {"chronicle": Chronicle(sitting), "liveries": sitting.liveries}
    context |= {"campaign": sitting.campaign, "words": sitting.campaign.words}
    html = render_to_string("chronicle/story.html", context)
    return SafeString(html.replace(f'href="{sprite_url()}#', 'href="#'))


class Chronicle:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.plate = sitting, sitting.chart.plate
        self.history = history = History(sitting)
        self.voice = Voice(sitting.campaign, history.teller)
        self._sketcher = Sketcher(self.plate, sitting.liveries, "")
        self._given = commanders.orders_given(history)

    @property
    def definitions(self) -> SafeString:
        return SafeString(self.plate.definitions + symbols())

    @property
    def deck(self) -> str:
        history = self.history
        dead = [sum(battle.losses) for _, battle in history.of(BattleFought)]
        facts = {"turns": history.turns, "battles": len(dead), "dead": sum(dead)}
        winner = history.winner
        return self.voice.say(
            claim("won_after" if winner else "drawn_after", state=winner, **facts)
        )

    def _map(self, world: World, label: str) -> str:
        return self._sketcher.whole(world.owners, WIDE // 2, label)

    @property
    def opening_map(self) -> str:
        return self._map(self.history.passages[0].world, "The map at the start")

    @property
    def closing_map(self) -> str:
        return self._map(self.history.end, "The map at the end")

    @cached_property
    def chapters(self) -> list[Chapter]:
        return Narrator(self.history, self.voice, self._sketcher).chapters()

    @property
    def ranking(self) -> list[tuple[int | None, State, Livery]]:
        states, placed = self.history.end.states, self.history.ranks
        in_order = [*placed, *(state for state in states if state not in placed)]
        return [(placed.get(s), states[s], self.sitting.liveries[s]) for s in in_order]

    @property
    def charts(self) -> list[tuple[str, LineChart]]:
        strongholds = self.history.teller.words["strongholds"].capitalize()
        measures: dict[str, Callable[[World, StateId], int]] = {
            "Military points": lambda world, state: world.states[state].military,
            "Political points": lambda world, state: world.states[state].political,
            "Glory points": lambda world, state: world.states[state].glory,
            "Thousands under arms": lambda world, state: disclosures.men_of(world, state) // 1_000,
            f"{strongholds} held": lambda world, state: len(world.strongholds_of(state)),
            "Cantons owned": lambda world, state: list(world.owners.values()).count(state),
        }
        turns = charted(len(self.history.passages) - 1)
        worlds = [self.history.passages[turn].world for turn in turns]
        worn = self.sitting.liveries.items()
        return [
            (title, line_chart(turns, [(x, [measure(w, s) for w in worlds]) for s, x in worn]))
            for title, measure in measures.items()
        ]

    @property
    def portraits(self) -> list[commanders.Portrait]:
        return list(commanders.portraits(self.history, self.voice, self._given))

    @property
    def secrets(self) -> list[tuple[str, str]]:
        found = disclosures.disclosures(self.history, self._given)
        return [(self.voice.say(each, "title"), self.voice.say(each)) for each in found]

    @cached_property
    def honours(self) -> list[tuple[disclosures.Honour, str]]:
        roll = disclosures.roll_of_honour(self.history)
        return [(each, self.voice.say(each.fate)) for each in roll]

    @property
    def order_book(self) -> Iterator[tuple[int, list[tuple[StateId, list[Account]]]]]:
        for turn, group in groupby(self._given, lambda each: each.turn):
            sheets: dict[StateId, list[Account]] = {}
            for _, account in group:
                sheets.setdefault(account.command.state, []).append(account)
            yield turn, list(sheets.items())

    @property
    def stage(self) -> SafeString:
        """The replay's ground, with a shape for each canton in map order."""
        shapes = "".join(self.plate.shapes([canton], "") for canton in self.plate.ids)
        return SafeString(self._sketcher.ground(f'<g class="lands">{shapes}</g>'))

    @property
    def hatches(self) -> list[tuple[Livery, tuple[str, int]]]:
        return [(livery, HATCHES[livery.hatch]) for livery in self.sitting.liveries.values()]

    @property
    def reel(self) -> dict[str, object]:
        return Film(self.history).reel(self.voice)

"""What static/chronicle/replay.js plays: for each pair of eyes, what each turn changed."""

from collections.abc import Iterator
from typing import Any

from campaign_site.cantons.drawing.pieces import FORT, thousands
from campaign_site.cantons.liveries import NEUTRAL
from campaign_site.chronicle.history import History, Passage
from campaign_site.gazette.voices import Voice
from rules.field.battles import BattleFought
from rules.fog import open_view
from rules.world.ids import StateId
from rules.world.pieces import BOARDS, Banner, Legion
from rules.world.position import View

# A legion's canton, its men, and the turn it was last seen: -1 if it is in sight.
Counter = tuple[int, str, int]
IN_SIGHT = -1
GONE = (-1, "", IN_SIGHT)


class Film:
    """Cantons, legions and states go by number. State 0 is nobody, and eyes 0 see all."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.seats: dict[StateId | None, int] = {
            state: seat for seat, state in enumerate((None, *history.end.states))
        }
        self.legions: dict[Banner, int] = {}
        self._lands: list[dict[int, int]] = [{} for _ in self.seats]
        self._counters: list[dict[int, Counter]] = [{} for _ in self.seats]

    def reel(self, voice: Voice) -> dict[str, Any]:
        sitting = self.history.sitting
        sheet = sitting.chart.plate.sheet
        frames = [self._frame(passage, voice) for passage in self.history.passages]
        return {
            "fort": FORT,
            "states": [
                {"name": x.name, "colour": x.colour, "ink": x.ink, "emblem": x.emblem}
                for x in (NEUTRAL, *sitting.liveries.values())
            ],
            "cantons": [
                (c.name, *sheet.at[c.id], c.value, int(bool(c.value) or c.id not in sheet.shapes))
                for c in sheet.board.cantons.values()
            ],
            "legions": [(legion.name, self.seats[legion.state]) for legion in self.legions],
            "frames": frames,
        }

    def _frame(self, passage: Passage, voice: Voice) -> dict[str, Any]:
        world, order = passage.world, passage.world.board.order
        views = (open_view(world), *passage.views.values())
        return {
            "news": [voice.say(story.headline, "headline") for story in passage.stories[:2]],
            "battles": sorted({order[battle.canton] for battle in passage.of(BattleFought)}),
            "points": [[state.points(b) for b in BOARDS] for state in world.states.values()],
            "lands": [list(self._land(eyes, seen)) for eyes, seen in enumerate(views)],
            "counters": [list(self._pieces(eyes, seen)) for eyes, seen in enumerate(views)],
        }

    def _land(self, eyes: int, seen: View) -> Iterator[int]:
        """Pairs: a canton, then twice its supposed owner, plus one if it is in fog."""
        shown = self._lands[eyes]
        for canton, place in seen.board.order.items():
            look = 2 * self.seats[seen.supposed_owner(canton)] + (canton not in seen.in_sight)
            if shown.get(place, 0) != look:
                shown[place] = look
                yield from (place, look)

    def _pieces(self, eyes: int, seen: View) -> Iterator[int | str]:
        """Fours: a legion, then its counter."""
        dated: list[tuple[Legion, int]] = [
            (each.legion, each.turn) for each in seen.sightings.values() if each.legion
        ]
        dated.sort(key=lambda each: each[1])
        now = {
            self.legions.setdefault(legion.banner, len(self.legions)): (
                seen.board.order[legion.canton],
                thousands(legion.men),
                turn,
            )
            for legion, turn in dated + [(each, IN_SIGHT) for each in seen.legions.values()]
        }
        was, self._counters[eyes] = self._counters[eyes], now
        for number, counter in (dict.fromkeys(was, GONE) | now).items():
            if was.get(number) != counter:
                yield from (number, *counter)

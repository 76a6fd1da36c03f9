"""A generated hex map whose edges wrap both ways.

The capitals are the multiples of one shift of the torus, and whatever is put on a hex is put on
all its copies under that shift. So the map looks the same from every capital.
"""

from collections.abc import Iterator
from itertools import count, islice, product
from math import isqrt
from typing import NamedTuple

from msgspec.structs import replace

from rules.dice import Dice
from rules.world.atlas import Atlas
from rules.world.briefing import (
    MOST_CANTONS,
    Briefing,
    CantonPlan,
    GarrisonPlan,
    LegionPlan,
    StatePlan,
    StrongholdPlan,
)
from rules.world.settings import Settings

Hex = tuple[int, int]  # axial: along the row, and the row

USUAL_SHARE, LEAST_SHARE = 25, 20
# Steps between capitals: any fewer and homelands would touch.
LEAST_APART = 4
CANTONS_A_STRONGHOLD, CANTONS_A_NEUTRAL = 12, 40
STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
WIDE, HIGH = 120, 104
CORNERS = ((0, -69), (60, -35), (60, 35), (0, 69), (-60, 35), (-60, -35), (0, -69))

STATES = tuple(
    StatePlan(name.lower(), name, colour, emblem)
    for name, colour, emblem in (
        ("Aldermark", "#2b5aa6", "eagle"),
        ("Carmena", "#b3312c", "lion"),
        ("Verdany", "#45a275", "stag"),
        ("Solmere", "#e2b700", "sun"),
        ("Ombrelle", "#a77ed7", "crown"),
        ("Tidewick", "#5fcdce", "anchor"),
        ("Emberlund", "#f27c00", "flame"),
        ("Greyhithe", "#302d2b", "wolf"),
        ("Rosavia", "#883165", "cross"),
        ("Ursgard", "#a57341", "bear"),
        ("Fenmarch", "#99b16a", "serpent"),
        ("Highvane", "#167ba4", "tower"),
    )
)
# Each with its step from the capital.
ARMY = (
    ((0, 0), LegionPlan("guard", "", 12_000, "Guard", level=2, ranged=3, melee=4, infernal=1)),
    (STEPS[0], LegionPlan("pikes", "", 10_000, "Pikes", ranged=1, melee=4, infernal=1)),
    (STEPS[2], LegionPlan("bows", "", 8_000, "Bows", ranged=4, melee=1, infernal=1)),
    (STEPS[4], LegionPlan("riders", "", 6_000, "Riders", move=3, ranged=1, melee=3, infernal=1)),
)
FREE_COMPANY = LegionPlan("company", "", 6_000, "Free Company", ranged=2, melee=2)
CAPITAL = StrongholdPlan(3, GarrisonPlan(8_000, level=2, ranged=3, melee=2))
SETTINGS = Settings(relation="war", slots=4, deeds=5, rout=50)

SYLLABLES = (
    "Al Ar Bel Bran Cal Cor Dar Dun El Es Fal Fen Gar Glen Hal Hol Il Kel Lan Lor "
    "Mar Mor Nor Or Pel Ran Ros Sal Sel Tar Thor Ul Val Ver Wen Wil",
    "a e i o en er in an el ing",
    "by dale ford gard ham holm mark mere mont moor ness stead ton vale wick burg fell den",
)


class Torus(NamedTuple):
    """Rows of hexes, each shifted half a hex from the last. An even number of rows closes up."""

    columns: int
    rows: int

    def hexes(self) -> list[Hex]:
        return [(q - r // 2, r) for r in range(self.rows) for q in range(self.columns)]

    def move(self, start: Hex, step: Hex, times: int = 1) -> Hex:
        laps, r = divmod(start[1] + step[1] * times, self.rows)
        q = start[0] + step[0] * times + laps * self.rows // 2
        return (q + r // 2) % self.columns - r // 2, r

    def around(self, centre: Hex) -> list[Hex]:
        return [self.move(centre, step) for step in STEPS]

    def copies(self, original: Hex, shift: Hex, states: int) -> list[Hex]:
        return [self.move(original, shift, seat) for seat in range(states)]

    def distances(self, starts: list[Hex]) -> dict[Hex, int]:
        """Steps from the nearest start, nearest first."""
        steps = dict.fromkeys(starts, 0)
        queue = list(starts)
        for here in queue:
            for near in self.around(here):
                if near not in steps:
                    steps[near] = steps[here] + 1
                    queue.append(near)
        return steps


def hex_briefing(states: int, seed: str, cantons: int | None = None) -> Briefing:
    """A map for 2 to 12 states with about as many cantons as asked, or 25 for each state."""
    if not 2 <= states <= len(STATES):
        raise ValueError(f"A hex map takes 2 to {len(STATES)} states.")
    cantons = states * USUAL_SHARE if cantons is None else cantons
    if not states * LEAST_SHARE <= cantons <= MOST_CANTONS:
        least = states * LEAST_SHARE
        raise ValueError(f"A hex map for {states} states has {least} to {MOST_CANTONS:,} cantons.")
    dice = Dice(seed)
    torus, shift = _fairest_torus(states, cantons)
    plans = _bare_cantons(torus, dice)
    origin = (torus.columns // 2 - torus.rows // 4, torus.rows // 2)
    share = _Share(torus, shift, STATES[:states], plans)
    share.settle(origin)
    share.furnish(origin, dice)
    return Briefing(
        name="The Endless Marches",
        story="A land with no edge and no corner to hide in: march off one side and you come on "
        "at the other. Every state starts alike, at war with all the rest.",
        theme="classic",
        settings=SETTINGS,
        states=STATES[:states],
        cantons=tuple(plans.values()),
        legions=tuple(share.legions),
        atlas=Atlas(torus.columns * WIDE, torus.rows * HIGH, wraps=True),
    )


def _fairest_torus(states: int, cantons: int) -> tuple[Torus, Hex]:
    """Of the sizes nearest to the wish, the one that best keeps the capitals apart."""
    sizes = [
        Torus(columns, rows)
        for rows in range(4, 2 * isqrt(cantons), 2)
        for columns in range(rows // 2, 2 * rows + 1)
        if columns * rows % states == 0 and states * LEAST_SHARE <= columns * rows <= MOST_CANTONS
    ]
    sizes.sort(key=lambda torus: abs(torus.columns * torus.rows - cantons))

    def offers() -> Iterator[tuple[float, Torus, Hex]]:
        for torus in sizes:
            steps = torus.distances([(0, 0)])
            area = len(steps)
            apart, shift = max(
                (min(steps[c] for c in torus.copies((0, 0), shift, states)[1:]), shift)
                for shift in steps
                if torus.move((0, 0), shift, states) == (0, 0)
            )
            if apart >= LEAST_APART:
                roominess = apart / (area / states) ** 0.5
                # Most screens are wide, but eleven states fit only a tall map or a vast one.
                tallness = max(0, 1 - torus.columns / torus.rows)
                yield roominess - tallness - 2 * abs(area / cantons - 1), torus, shift

    return max(islice(offers(), 8))[1:]


def _bare_cantons(torus: Torus, dice: Dice) -> dict[Hex, CantonPlan]:
    hexes = torus.hexes()
    names = dict(zip(hexes, _names(len(hexes), dice), strict=True))
    plans = {}
    for (q, r), name in names.items():
        x, y = WIDE * q + WIDE // 2 * (r + 1), HIGH * r + HIGH // 2
        plans[q, r] = CantonPlan(
            name.lower(),
            name,
            neighbours=tuple(names[near].lower() for near in torus.around((q, r))),
            at=(x, y),
            shape=(tuple((x + dx, y + dy) for dx, dy in CORNERS),),
        )
    return plans


def _names(wanted: int, dice: Dice) -> list[str]:
    """Different names, with no more syllables than it takes to find enough."""
    heads, middles, tails = (part.split() for part in SYLLABLES)
    names: dict[str, None] = {}
    for length in count():
        if len(names) >= wanted:
            break
        parts = product(heads, *[middles] * length, tails)
        names |= dict.fromkeys("".join(part) for part in parts)
    pool = list(names)
    for place in range(wanted):
        other = dice.between(f"name/{place}", place, len(pool) - 1)
        pool[place], pool[other] = pool[other], pool[place]
    return pool[:wanted]


class _Share:
    """One state's share of the map. Whatever is done to it is done to every other's too."""

    def __init__(
        self, torus: Torus, shift: Hex, states: tuple[StatePlan, ...], plans: dict[Hex, CantonPlan]
    ) -> None:
        self.torus, self.shift, self.states, self.plans = torus, shift, states, plans
        self.legions: list[LegionPlan] = []

    def copies(self, original: Hex) -> list[Hex]:
        return self.torus.copies(original, self.shift, len(self.states))

    def change(self, original: Hex, **changes: object) -> None:
        for copy in self.copies(original):
            self.plans[copy] = replace(self.plans[copy], **changes)

    def settle(self, origin: Hex) -> None:
        self.change(origin, stronghold=CAPITAL)
        for state, capital in zip(self.states, self.copies(origin), strict=True):
            for home in (capital, *self.torus.around(capital)):
                self.plans[home] = replace(self.plans[home], owner=state.id)
            for step, legion in ARMY:
                self.raise_legion(legion, self.torus.move(capital, step), state)

    def raise_legion(self, legion: LegionPlan, home: Hex, state: StatePlan | None = None) -> None:
        canton = self.plans[home]
        self.legions.append(
            replace(
                legion,
                id=f"{canton.id}-{legion.id}",
                name=f"{canton.name} {legion.name}",
                canton=canton.id,
                state=state.id if state else None,
            )
        )

    def furnish(self, origin: Hex, dice: Dice) -> None:
        """Strongholds and neutrals go where there is most room; the rest is rolled for."""
        size = len(self.plans) // len(self.states)
        wilds = [h for h, plan in self.plans.items() if not plan.owner and h == min(self.copies(h))]
        landmarks = self.copies(origin)

        def roomiest(label: str) -> Hex:
            steps = self.torus.distances(landmarks)
            furthest = max(steps[wild] for wild in wilds)
            roomy = [wild for wild in wilds if steps[wild] >= min(furthest, 3)]
            wilds.remove(chosen := dice.pick(label, roomy))
            landmarks.extend(self.copies(chosen))
            return chosen

        for number in range(min(12, max(2, size // CANTONS_A_STRONGHOLD))):
            value = 2 - number % 2
            garrison = GarrisonPlan(2_000 + 2_000 * value, ranged=value, melee=1)
            site = roomiest(f"stronghold/{number}")
            self.change(site, stronghold=StrongholdPlan(value, garrison))
        for number in range(1 if size < CANTONS_A_NEUTRAL else 2):
            for camp in self.copies(roomiest(f"neutral/{number}")):
                self.raise_legion(FREE_COMPANY, camp)
        for wild in wilds:
            self.roughen(wild, dice.between(f"terrain/{wild}", 1, 12))

    def roughen(self, wild: Hex, roll: int) -> None:
        beside = {self.plans[near].terrain for near in self.torus.around(wild)}
        # No two impassable hexes touch, so there is always a way round each.
        if roll == 1 and "impassable" not in beside:
            self.change(wild, terrain="impassable")
        elif roll <= (3 if beside == {"plain"} else 4):
            self.change(wild, terrain="rough")

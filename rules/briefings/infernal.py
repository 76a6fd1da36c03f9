"""The infernal briefing: the generated hex map, with closed borders and places of power."""

from itertools import product

from msgspec.structs import asdict, replace

from rules.briefings.hexes import hex_briefing
from rules.dice import Dice
from rules.world.briefing import (
    Briefing,
    CantonPlan,
    GarrisonPlan,
    LegionPlan,
    StatePlan,
    StrongholdPlan,
)
from rules.world.catalogue.entries import Place
from rules.world.catalogue.loading import catalogue_of
from rules.world.settings import Settings

SEATS = range(4, 9)
CANTONS_A_STATE = 28

ARCHFIENDS = tuple(
    StatePlan(name.lower(), name, colour, emblem, story, glory=10)
    for name, colour, emblem, story in (
        ("Malverax", "#b3312c", "flame", "First over the edge, and has never let anyone forget."),
        ("Ysmoth", "#a77ed7", "serpent", "Has told the truth twice, both times to do harm."),
        ("Orrogal", "#e2b700", "crown", "Holds the mortgage on most of the Pit."),
        ("Thalmora", "#5fcdce", "anchor", "Queen of the drowned, and short of subjects."),
        ("Grauvane", "#302d2b", "wolf", "Keeps a list. It is in its ninth volume."),
        ("Belisandre", "#883165", "sun", "Fell on purpose, for the company."),
        ("Nethrax", "#45a275", "stag", "Plants thorns and waits."),
        ("Vulkoth", "#2b5aa6", "tower", "Built the walls, and knows where they are thin."),
    )
)
SETTINGS = Settings(court=True, declarations=False, relation="closed", slots=2, charted=True)
CITADEL = StrongholdPlan(3, GarrisonPlan(15_000, level=5, ranged=5, melee=6, infernal=4))
# These stand where the hex map has its legions of the same ids.
ARMY = {
    "guard": LegionPlan("guard", "", 9_000, "Household", level=3, ranged=2, melee=5, infernal=2),
    "riders": LegionPlan("riders", "", 6_000, "Outriders", move=3, ranged=3, melee=3, infernal=1),
}
HEADS = (
    "Ash Bane Blight Bone Char Cinder Dread Gall Grim Murk Pyre Rack Rue Scald Slag Soot Wail Woe"
)
TAILS = "barrow chasm deep fell fen gate gulf heath hollow march mire pit reach scar sink waste"


def infernal_briefing(states: int, seed: str) -> Briefing:
    if states not in SEATS:
        raise ValueError(f"The infernal briefing takes {SEATS[0]} to {SEATS[-1]} states.")
    hexes, dice = hex_briefing(states, seed, states * CANTONS_A_STATE), Dice(f"infernal/{seed}")
    fiends = {old.id: new for old, new in zip(hexes.states, ARCHFIENDS, strict=False)}
    names = _names([canton.id for canton in hexes.cantons], dice)
    ids = {old: name.lower() for old, name in names.items()}
    sites = _sites(hexes, dice)

    def recast(canton: CantonPlan) -> CantonPlan:
        return replace(
            canton,
            id=ids[canton.id],
            name=names[canton.id],
            neighbours=tuple(ids[near] for near in canton.neighbours),
            owner=fiends[canton.owner].id if canton.owner else None,
            stronghold=sites.get(canton.id),
        )

    def raised(legion: LegionPlan, plan: LegionPlan, fiend: StatePlan) -> LegionPlan:
        key, name = f"{fiend.id}-{plan.id}", f"{fiend.name}’s {plan.name}"
        return replace(plan, id=key, name=name, canton=ids[legion.canton], state=fiend.id)

    return Briefing(
        name="The Empty Throne",
        story="The Throne has stood empty for an age, and the Pit is to have a new master. "
        "Take what ground you can while it is free. Once the borders meet, nobody may strike "
        "a rival without first being properly offended.",
        theme="infernal",
        settings=SETTINGS,
        states=ARCHFIENDS[:states],
        cantons=tuple(map(recast, hexes.cantons)),
        legions=tuple(
            raised(legion, plan, fiends[legion.state])
            for legion in hexes.legions
            if legion.state and (plan := ARMY.get(legion.id.rpartition("-")[2]))
        ),
        atlas=hexes.atlas,
        catalogue=catalogue_of("infernal"),
    )


def _names(cantons: list[str], dice: Dice) -> dict[str, str]:
    pool = [head + tail for head, tail in product(HEADS.split(), TAILS.split())]
    return {c: pool.pop(dice.between(f"name/{c}", 0, len(pool) - 1)) for c in cantons}


def _sites(hexes: Briefing, dice: Dice) -> dict[str, StrongholdPlan]:
    """Each state has the same three places equally near: a lesser, a middling and a great one."""
    places = catalogue_of("infernal").places
    lesser, middling, great = (
        dice.pick(f"place/{values}", [key for key, x in places.items() if x.value in values])
        for values in ((1,), (2,), (3, 4))
    )
    sites = {x.canton: _stronghold(great, places[great]) for x in hexes.legions if not x.state}
    for canton in hexes.cantons:
        if canton.stronghold:
            key = lesser if canton.stronghold.value == 1 else middling
            sites[canton.id] = CITADEL if canton.owner else _stronghold(key, places[key])
    return sites


def _stronghold(key: str, place: Place) -> StrongholdPlan:
    figures = {field: n for field, n in asdict(place.garrison).items() if field != "move"}
    return StrongholdPlan(place.value, GarrisonPlan(**figures), key)

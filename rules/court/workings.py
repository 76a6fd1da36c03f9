"""The workings that rituals and event cards are made of, each with its rules text."""

from msgspec.structs import replace

from rules.court.bazaar import embody
from rules.court.casting import Casting, working
from rules.court.deck import draw
from rules.court.decoys import dispel, raise_decoys
from rules.court.hosts import HostDescended, is_open_ground
from rules.court.items import Holder, belongings, forfeit, grant, is_pinned
from rules.court.promotions import promote
from rules.court.treasury import gain, gain_any, spend_any
from rules.field.ground import bleed
from rules.field.supply import restore
from rules.field.twists import AnnounceTwist, announce_twist
from rules.politics.ledger import Scored, score
from rules.world.catalogue.entries import PowerId
from rules.world.catalogue.purse import Purse
from rules.world.households import Due, Goal, Host, Omen, Vision
from rules.world.ids import CantonId, EntryId, StateId
from rules.world.pieces import THOUSAND, Banner, Item, ItemKind, Legion
from rules.world.play import Event


class OmenFell(Event, frozen=True):
    omen: Omen


class LegionHarmed(Event, frozen=True):
    legion: Banner
    men: int
    source: EntryId


class TreasurySeen(Event, frozen=True):
    state: StateId
    treasury: Purse
    powers: dict[PowerId, int]
    items: tuple[EntryId, ...]


class CardsSeen(Event, frozen=True):
    state: StateId
    hand: tuple[EntryId, ...]
    # Each combat card, with the name of the legion or stronghold that holds it.
    cards: tuple[tuple[Item, str], ...]


class GoalsSeen(Event, frozen=True):
    state: StateId
    goals: tuple[Goal, ...]


@working("gain", "state", "Brings {n} resources.", foreseeable=True)
def _gain(c: Casting) -> None:
    gain_any(c.play, c.state, c.amount, "windfall")


@working("ruin", "state", "Destroys {n} resources.")
def _ruin(c: Casting) -> None:
    spend_any(c.play, c.state, c.amount, "ruined")


@working("steal", "state", "Steals {n} resources.")
def _steal(c: Casting) -> None:
    gain(c.play, c.caster, spend_any(c.play, c.state, c.amount, "stolen"), "stolen")


def _seize(c: Casting, kinds: tuple[ItemKind, ...], cause: str) -> None:
    world = c.play.world
    owned = belongings(world, c.state)
    if within_reach := [(i, h) for i, h in owned if i.kind in kinds and not is_pinned(world, h)]:
        item, holder = c.play.dice.pick(c.label, within_reach)
        forfeit(c.play, item, cause, holder)
        grant(c.play, replace(item, owner=c.caster), cause)


@working("purloin", "state", "Steals an artifact or relic, at random.")
def _purloin(c: Casting) -> None:
    _seize(c, ("artifact", "relic"), "stolen")


@working("bribe", "state", "Wins over a praetor, at random.")
def _bribe(c: Casting) -> None:
    _seize(c, ("praetor",), "bribed")


@working("draw", "state", "Draws an event card.")
def _draw(c: Casting) -> None:
    draw(c.play, c.state, c.label)


@working("glory", "state", "{signed} Glory.", foreseeable=True)
def _glory(c: Casting) -> None:
    score(c.play, Scored(c.state, "glory", c.amount, "fortune"))


@working("omen", "state", "{boon} for the next {turns} turns.", foreseeable=True)
def _omen(c: Casting) -> None:
    """The same source renews its omen, and does not double it."""
    assert c.working.boon
    omen = Omen(c.source, c.working.boon, c.amount, c.until)
    omens = c.play.world.household(c.state).omens
    others = (each for each in omens if (each.source, each.boon) != (omen.source, omen.boon))
    c.play.court.amend(c.state, omens=(*others, omen))
    c.play.confide(c.state, OmenFell(omen))


def _legions(c: Casting) -> list[Legion]:
    return [legion for legion in c.play.world.legions.values() if legion.state == c.state]


@working("tax", "state", "Levies one resource for each {legion}; to refuse costs {n} Glory.")
def _tax(c: Casting) -> None:
    if legions := _legions(c):
        c.add("dues", Due(c.source, len(legions), c.amount))


def _kill(c: Casting, legion: Legion, men: int, *, seen: bool = True) -> None:
    """Unless it is `seen`, a caster learns nothing of its victim."""
    onlooker = c.caster if seen else None
    harm = LegionHarmed(legion.banner, min(men, legion.men), c.source)
    for state in dict.fromkeys(filter(None, (legion.state, onlooker))):
        c.play.confide(state, harm)
    if men >= legion.men and not seen:
        c.play.fallen.append((legion, (c.caster,)))
    bleed(c.play, legion, men, "sorcery", onlooker)


@working("plague", "state", "Each {legion} loses {n},000 men.")
def _plague(c: Casting) -> None:
    for legion in _legions(c):
        if not legion.pinned:
            _kill(c, legion, c.amount * THOUSAND, seen=False)


@working("harm", "legion", "Kills {n},000 men.")
def _harm(c: Casting) -> None:
    _kill(c, c.subject, max(1, c.amount + c.play.world.boon(c.caster, "havoc")) * THOUSAND)


@working("destroy", "legion", "Destroys it.")
def _destroy(c: Casting) -> None:
    _kill(c, c.subject, c.subject.men)


@working("strip", "legion", "Burns its combat cards.")
def _strip(c: Casting) -> None:
    for card in c.subject.cards:
        forfeit(c.play, card, "burnt", Holder(c.subject.id))


@working("restore", "legion", "Restores {n},000 men.", foreseeable=True)
def _restore(c: Casting) -> None:
    if c.subject.state:
        restore(c.play, c.subject, c.amount * THOUSAND)


@working("promote", "legion", "It levels up.")
def _promote(c: Casting) -> None:
    if c.subject.state:
        promote(c.play, c.subject, c.label)


@working("decoys", "mirror", "Raises a decoy of it in each.", foreseeable=True)
def _decoys(c: Casting) -> None:
    raise_decoys(c.play, c.subject, c.cantons)


@working("unmask", "state", "Dispels decoys.")
def _unmask(c: Casting) -> None:
    dispel(c.play, lambda owner, _: owner == c.state)


@working("scry", "canton", "You see all within 2 cantons of it for the next {turns} turns.")
def _scry(c: Casting) -> None:
    c.add("visions", Vision(c.cantons[0], c.until))


@working("see_treasury", "state", "Shows resources, powers and unattached items.")
def _see_treasury(c: Casting) -> None:
    household = c.play.world.household(c.state)
    items = tuple(item.entry for item in household.vault if item.kind != "event")
    c.play.confide(c.caster, TreasurySeen(c.state, household.treasury, household.powers, items))


@working("see_cards", "state", "Shows event cards and combat cards.")
def _see_cards(c: Casting) -> None:
    world = c.play.world
    cards = [
        (item, world.legions[at.legion].name if at.legion else world.board[at.canton or ""].name)
        for item, at in belongings(world, c.state)
        if item.kind == "card"
    ]
    # By name, since the world's own order would tell the legions' history.
    cards.sort(key=lambda card: card[1])
    c.play.confide(c.caster, CardsSeen(c.state, tuple(world.household(c.state).hand), tuple(cards)))


@working("see_goals", "state", "Shows vendetta goals.")
def _see_goals(c: Casting) -> None:
    goals = c.play.world.household(c.state).goals
    c.play.confide(c.caster, GoalsSeen(c.state, tuple(replace(goal, done=()) for goal in goals)))


def _landing(c: Casting) -> CantonId | None:
    """Open ground at random, unowned if there is any."""
    world = c.play.world
    grounds = [canton for canton in world.board.cantons if is_open_ground(world, canton)]
    wild = [canton for canton in grounds if canton not in world.owners]
    return c.play.dice.pick(f"{c.label}/canton", wild or grounds) if grounds else None


@working(
    "host",
    "world",
    "A host, the {troops}, hunts the {legions} of whoever has most Glory, "
    "and leaves after {n} battles or {turns} turns.",
)
def _host(c: Casting) -> None:
    if canton := _landing(c):
        legion = embody(c.play, c.working.troops, None, canton, c.label)
        c.play.court.hosts += (Host(legion.id, c.source, c.amount, c.until),)
        c.play.announce(HostDescended(c.source, c.until))


@working("twist", "world", "A twist: {n} Glory for beating the {troops} within {turns} turns.")
def _twist(c: Casting) -> None:
    if canton := _landing(c):
        codex = c.play.court.codex
        card, stranger = codex.entries[c.source], codex.catalogue.strangers[c.working.troops]
        troops = stranger.troops
        figures = troops.men, troops.level, troops.ranged, troops.melee, troops.infernal
        names = card.name, stranger.name
        plan = AnnounceTwist(canton, *names, c.amount, c.until, *figures, story=card.flavour)
        announce_twist(c.play, plan, stranger.abilities)


@working("restock", "world", "The bazaar's whole stock is changed once this turn's bids are in.")
def _restock(c: Casting) -> None:
    court = c.play.court
    court.bazaar = tuple(replace(lot, until=c.play.world.turn) for lot in court.bazaar)

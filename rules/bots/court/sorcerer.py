"""Rituals and event cards, valued by their workings so that a new entry needs no code."""

from collections.abc import Iterator
from typing import Any

from rules.bots.agenda import Motion
from rules.bots.appraisal import ATTRITION, reinforcement
from rules.bots.court.bounties import for_victory
from rules.bots.court.counsel import Counsel
from rules.bots.court.steward import income_worth
from rules.bots.court.tariff import SLOT
from rules.court.aiming import aims
from rules.court.events import PlayEvent
from rules.court.hosts import most_glorious
from rules.court.rituals import HOSTILE, PerformRitual
from rules.world.catalogue.entries import Spell
from rules.world.catalogue.workings import AIMS, Working
from rules.world.ids import StateId
from rules.world.pieces import THOUSAND, Legion

Fields = dict[str, Any]

# What a rival is supposed to have: resistance, legions and resources.
RESISTANCE, LEGIONS, TREASURY = 1, 3, 5
# What a thousand men are worth to their state.
THOUSAND_MEN = 2.5
# A bot remembers nothing, so it has no use for what it is merely told.
SIGHT, DECOYS = 2.5, 3


def _on_state(counsel: Counsel, working: Working, state: StateId) -> float:
    tariff, amount, ours = counsel.tariff, working.amount, state == counsel.state
    share = 1 if ours else -tariff.menace.get(state, 0)
    match working.does:
        case "glory":
            return amount * (tariff.glory if ours else -tariff.shame(state))
        case "gain":
            return income_worth(counsel, amount) if ours else share * amount * tariff.resource
        case "ruin":
            held = counsel.household.treasury.total if ours else TREASURY
            return -share * min(amount, held) * tariff.resource
        case "steal":
            return income_worth(counsel, amount) - share * amount * tariff.resource
        case "tax":
            return -share * LEGIONS * tariff.resource
        case "plague":
            return -share * LEGIONS * amount * THOUSAND_MEN
        case "purloin" | "bribe":
            return (1 - share) * 2.5 * tariff.point * _shows(counsel, state, working.does)
        case "draw":
            return share * SLOT / 2
        case "omen" if working.boon:
            if ours and any(each.boon == working.boon for each in counsel.household.omens):
                return 0
            return share * tariff.boons({working.boon: amount}, working.turns)
    return 0


def _shows(counsel: Counsel, state: StateId, theft: str) -> bool:
    """Whether we can see something of the kind that a theft takes."""
    world = counsel.world
    kinds = ("praetor",) if theft == "bribe" else ("artifact", "relic")
    troops = (*world.legions.values(), *world.garrisons.values())
    return any(i.owner == state and i.kind in kinds for each in troops for i in each.attachments)


def _on_legion(counsel: Counsel, working: Working, legion: Legion) -> float:
    outlook, men = counsel.outlook, working.amount * THOUSAND
    if legion.state == counsel.state:
        if working.does == "restore":
            return reinforcement(outlook, legion, min(men, legion.full - legion.men))
        if working.does == "decoys":
            return DECOYS * bool(counsel.foes_at(legion.canton) and not counsel.household.decoys)
        return 3 * counsel.tariff.point * (working.does == "promote")
    if working.does == "strip":
        return SLOT * len(legion.cards) / 2
    if working.does not in ("harm", "destroy"):
        return 0
    men += THOUSAND * counsel.world.boon(counsel.state, "havoc")
    killed = legion.men if working.does == "destroy" else min(men, legion.men)
    share = counsel.tariff.menace.get(legion.state or "", 0)
    worth = ATTRITION * killed / THOUSAND - share * reinforcement(outlook, legion, -killed)
    if killed == legion.men:
        # Sorcery meets a goal, but wins none of a battle's Glory.
        battle = counsel.tariff.glory * (legion.level + outlook.battle_glory)
        worth += for_victory(outlook, legion) - battle
    return worth


def _on_world(counsel: Counsel, working: Working, fields: Fields) -> float:
    world, tariff = counsel.world, counsel.tariff
    if working.does == "scry":
        sought = {goal.canton for goal in counsel.household.goals} - counsel.outlook.view.in_sight
        return SIGHT * (fields["cantons"][0] in sought)
    if working.does == "host" and tariff.turns > working.turns / 2:
        hunted = most_glorious(world)
        share = -1 if counsel.state in hunted else tariff.menace.get(hunted[0], 0)
        return share * working.amount * 6 * THOUSAND_MEN
    if working.does == "twist" and tariff.turns > working.turns:
        guard = counsel.catalogue.strangers[working.troops].troops
        able = any(
            sum(x.values) > guard.ranged + guard.melee + guard.infernal for x in counsel.legions
        )
        return able * working.amount * tariff.glory / len(world.states)
    return 0


def _struck(counsel: Counsel, spell: Spell, fields: Fields) -> list[StateId]:
    if spell.aim in ("everyone", "anyone"):
        return counsel.world.regent_order()
    if spell.aim == "leaders":
        return most_glorious(counsel.world)
    return [fields.get("target") or counsel.state]


def _worth(counsel: Counsel, spell: Spell, fields: Fields) -> float:
    if "subject" in fields:
        legion = counsel.world.legions[fields["subject"]]
        return 0 if legion.pinned else sum(_on_legion(counsel, w, legion) for w in spell.workings)
    if AIMS[spell.aim].scope != "state":
        return sum(_on_world(counsel, working, fields) for working in spell.workings)
    struck = _struck(counsel, spell, fields)
    worth = sum(_on_state(counsel, w, state) for w in spell.workings for state in struck)
    return worth / len(struck) if spell.aim == "anyone" else worth


def _may_aim(counsel: Counsel, spell: Spell, fields: Fields) -> bool:
    """A caretaker harms only those that its state is already fighting."""
    target, outlook = fields.get("target"), counsel.outlook
    if outlook.hostile(target) and (target or spell.aim in ("self", "legion", "own_legion")):
        return True
    return outlook.skill.sovereign and target not in outlook.side and spell.aim != "enemy"


def best_aim(counsel: Counsel, spell: Spell) -> tuple[float, Fields]:
    """With a worth of nothing if there is no good one."""
    if spell.aim == "mirror" and not any(counsel.foes_at(x.canton) for x in counsel.legions):
        return 0, {}
    ways = (f for f in aims(counsel.world, counsel.state, spell.aim) if _may_aim(counsel, spell, f))
    valued = ((_worth(counsel, spell, fields), fields) for fields in ways)
    return max(valued, key=lambda each: each[0], default=(0, {}))


def rituals(counsel: Counsel) -> Iterator[Motion]:
    household = counsel.household
    for key, ritual in counsel.catalogue.rituals.items():
        level = household.level(ritual.power)
        if ritual.level > level or key in household.performed or not counsel.affords(ritual.price):
            continue
        worth, fields = best_aim(counsel, ritual)
        if worth > 0:
            if ritual.aim in HOSTILE:
                # Close to the chance that 2d6 and this edge exceed another 2d6.
                edge = level + counsel.world.boon(counsel.state, "potency") - RESISTANCE
                worth *= min(0.97, 0.45 + 0.1 * edge)
            yield counsel.motion(worth, PerformRitual(key, **fields))


def events(counsel: Counsel) -> Iterator[Motion]:
    for key in counsel.household.hand:
        card = counsel.catalogue.events[key]
        worth, fields = best_aim(counsel, card)
        if worth > 0:
            yield counsel.motion(worth, PlayEvent(key, **fields))

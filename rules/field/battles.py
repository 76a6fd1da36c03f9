"""Who is present at a battle, the clash on the map, and what follows any battle."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.contests.clash import Clash, Fighter, Winner, fight
from rules.contests.effects import Effect
from rules.field.ground import ItemLost, bleed, meet, take, withdraw
from rules.field.prizes import end_twist
from rules.politics.ledger import Scored, score
from rules.world.ids import CantonId, LegionId, StateId
from rules.world.pieces import THOUSAND, Banner, Item, Legion, Party, Troops
from rules.world.play import Event, Play, Victory
from rules.world.position import Position
from rules.world.settings import Method


class Battle(Struct, frozen=True):
    id: str
    canton: CantonId
    attacker: Party
    defender: Party
    # The defending principal is the garrison, so the defender's legions are all supporters.
    siege: bool = False


class BattleFought(Event, frozen=True):
    """What everyone learns: place, states and losses. No states is the neutrals."""

    battle: str
    canton: CantonId
    method: Method
    attackers: tuple[StateId, ...]
    defenders: tuple[StateId, ...]
    losses: tuple[int, int]
    winner: Winner


class ClashFought(Event, frozen=True):
    """What those present learn. With no `defender`, it was the garrison."""

    battle: str
    canton: CantonId
    attacker: Banner
    defender: Banner | None
    supporters: tuple[tuple[Banner, ...], tuple[Banner, ...]]
    clash: Clash
    # The combat cards that each principal turned over, dummies too.
    cards: tuple[tuple[Item, ...], tuple[Item, ...]] = ((), ())


def gather(
    position: Position,
    canton: CantonId,
    state: StateId | None,
    principal: Legion | None,
    against: StateId | None,
) -> Party:
    """A principal (None for a garrison) with the supporters it has now."""
    side = position.side(state) if state else ()
    supporters = [
        legion
        for legion in map(position.at, position.board[canton].neighbours)
        if legion
        and legion.state in side
        and legion != principal
        and not legion.pinned
        and position.treaties.hostile(legion.state, against)
    ]
    # The states are public, so they go in seat order: map order would tell where they stand.
    helpers = {legion.state for legion in supporters} - {state}
    states = [state, *(ally for ally in side if ally in helpers)]
    legions = [principal, *supporters] if principal else supporters
    return Party(tuple(s for s in states if s), tuple(legion.id for legion in legions))


def battle_for(position: Position, battle_id: str, attacker: Legion, canton: CantonId) -> Battle:
    """The battle against whatever holds a canton: a legion, or else its garrison."""
    defender = position.at(canton)
    enemy = defender.state if defender else position.owners.get(canton)
    return Battle(
        battle_id,
        canton,
        gather(position, canton, attacker.state, attacker, enemy),
        gather(position, canton, enemy, defender, attacker.state),
        siege=defender is None,
    )


def fighter(
    principal: Troops, supporters: list[Legion], effects: tuple[Effect, ...] = ()
) -> Fighter:
    ranged = melee = infernal = 0
    for each in supporters:
        ranged, melee, infernal = ranged + each.ranged, melee + each.melee, infernal + each.infernal
    support = ranged // 2, melee // 2, infernal // 2
    return Fighter(principal.men, principal.level, principal.values, support, effects)


def clash(play: Play, battle: Battle) -> None:
    world = play.world
    attacker, *helping = (world.legions[legion] for legion in battle.attacker.legions)
    holding = [world.legions[legion] for legion in battle.defender.legions]
    defender = None if battle.siege else holding.pop(0)
    defending = defender or world.garrisons[battle.canton]
    result = fight(
        fighter(attacker, helping, world.effects(attacker)),
        fighter(defending, holding, world.effects(defending)),
        play.dice,
        battle.id,
        luck=world.settings.luck,
        rout=world.settings.rout,
    )
    supporters = tuple(x.banner for x in helping), tuple(x.banner for x in holding)
    banner = defender.banner if defender else None
    cards = attacker.cards, defending.cards
    detail = ClashFought(
        battle.id, battle.canton, attacker.banner, banner, supporters, result, cards
    )
    losses = {attacker.id: result.losses[0]}
    if defender:
        losses[defender.id] = result.losses[1]
    garrison_losses = 0 if defender else result.losses[1]
    conclude(play, battle, "clash", detail, result.winner, losses, garrison_losses=garrison_losses)


def conclude(
    play: Play,
    battle: Battle,
    method: Method,
    detail: Event,
    winner: Winner,
    losses: Mapping[LegionId, int],
    *,
    garrison_losses: int = 0,
    withdraw_to: CantonId | None = None,
) -> None:
    """The points, the dead and the ground, whatever the method."""
    world, attackers, defenders = play.world, battle.attacker, battle.defender
    present = attackers.states + defenders.states
    totals = (
        sum(losses.get(legion, 0) for legion in attackers.legions),
        sum(losses.get(legion, 0) for legion in defenders.legions) + garrison_losses,
    )
    play.announce(
        BattleFought(
            battle.id, battle.canton, method, attackers.states, defenders.states, totals, winner
        )
    )
    play.show(present, detail)
    score_battle(play, battle.canton, attackers.states, lost=totals[0], killed=totals[1])
    score_battle(play, battle.canton, defenders.states, lost=totals[1], killed=totals[0])
    if world.court:
        _leave_for_the_court(play, battle, method, winner)
    for legion in attackers.legions + defenders.legions:
        bleed(play, world.legions[legion], losses.get(legion, 0), "battle", *present)
    if battle.siege:
        garrison = world.garrisons[battle.canton]
        # It cannot withdraw, so the survivors of a routed garrison surrender.
        men = 0 if winner == "attacker" else garrison.men - garrison_losses
        world.garrisons[battle.canton] = replace(garrison, men=men)
    if winner == "attacker":
        if beaten := world.at(battle.canton):
            withdraw(play, beaten, to=withdraw_to, before=next(iter(attackers.states), None))
        if not battle.siege and (twist := world.twists.get(defenders.legions[0])):
            end_twist(play, twist, attackers.states)
        # A neutral host takes no ground.
        if attackers.states and (victor := world.legions.get(attackers.legions[0])):
            _advance(play, battle, victor)


def _leave_for_the_court(play: Play, battle: Battle, method: Method, winner: Winner) -> None:
    """Notes the victory, and discards the principals' cards unless it was won on the table."""
    world, parties = play.world, (battle.attacker, battle.defender)
    defender = None if battle.siege else world.legions[battle.defender.legions[0]]
    troops = world.legions[battle.attacker.legions[0]], defender or world.garrisons[battle.canton]
    side = winner == "defender"
    if winner != "draw" and (states := parties[side].states):
        beaten = troops[not side].level
        play.victories.append(Victory(battle.id, battle.canton, states[0], troops[side], beaten))
    for principal in troops if method != "tabletop" else ():
        kept = tuple(item for item in principal.attachments if item.kind != "card")
        if isinstance(principal, Legion):
            world.place(replace(principal, attachments=kept))
        else:
            world.garrisons[battle.canton] = replace(principal, attachments=kept)
        for card in principal.cards:
            play.confide(card.owner, ItemLost(card, "spent"))


def score_battle(
    play: Play, canton: CantonId, present: tuple[StateId, ...], *, lost: int, killed: int
) -> None:
    for state in present:
        share = killed // THOUSAND // len(present)
        score(play, Scored(state, "military", share, "enemy_killed", cantons=(canton,)))
    for state in dict.fromkeys(ally for each in present for ally in play.world.side(each)):
        score(play, Scored(state, "political", -(lost // THOUSAND), "men_lost", cantons=(canton,)))


def _advance(play: Play, battle: Battle, victor: Legion) -> None:
    assert victor.state is not None
    match meet(play.world, victor, battle.canton):
        case "battle":
            clash(play, battle_for(play.world, f"{battle.id}-garrison", victor, battle.canton))
        case "enter":
            play.world.place(replace(victor, canton=battle.canton))
            take(play, battle.canton, victor.state)

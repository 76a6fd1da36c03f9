"""Seeded random campaigns on small, crowded maps, where the rules collide."""

from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import NamedTuple

import msgspec

from rules import apply
from rules.contests.zones import bot_deployment
from rules.court.orders import CourtOrder
from rules.dice import Dice
from rules.field.engagements import Deploy, Report, Settle
from rules.field.marching import March
from rules.field.standoffs import Choosing, PlayStandoff, ReportTwist, SendToTable, most_losses
from rules.field.twists import AnnounceTwist, is_empty
from rules.field.zone_battles import Deployments, armies
from rules.kinds import ORDERS
from rules.politics.ledger import Award
from rules.politics.proposals import Accept
from rules.politics.resigning import Resign
from rules.record import CampaignRecord
from rules.turn import Closing
from rules.world.briefing import Briefing
from rules.world.ids import command_id
from rules.world.opening import open_world
from rules.world.play import Dispatch, Step
from rules.world.position import World

FIELD_ORDERS = sorted(tag for tag, kind in ORDERS.items() if not issubclass(kind, CourtOrder))


class Moment(NamedTuple):
    before: World
    step: Step
    after: World
    dispatches: list[Dispatch]


def _troops(rng):
    values = {arm: rng.choice([0, 0, 1, 2, 5]) for arm in ("ranged", "melee", "infernal")}
    return {"men": rng.choice([900, 2_000, 5_500, 20_000]), "level": rng.randint(1, 3), **values}


def _canton(rng, number, states):
    # Only near numbers are joined, so the map is a strip with room for fog.
    near = [f"c{n}" for n in range(max(0, number - 3), number - 1) if rng.random() < 0.4]
    canton = {
        "id": f"c{number}",
        "neighbours": [*near, f"c{max(0, number - 1)}"],
        "terrain": rng.choices(["plain", "rough", "impassable"], [12, 3, 1])[0],
        "owner": rng.choice([*states, None]),
    }
    if canton["terrain"] != "impassable" and rng.random() < 0.3:
        garrison = rng.choice([None, _troops(rng)])
        canton["stronghold"] = {"value": rng.randint(1, 10), "garrison": garrison}
    return canton


def _settings(rng):
    return {
        "battles": rng.choice(["clash", "tabletop", "zones"]),
        "relation": rng.choice(["peace", "closed", "war"]),
        "slots": rng.randint(2, 4),
        "rout": rng.choice([None, 30]),
        "deeds": rng.choice([0, 3]),
        "table_turns": rng.randint(0, 2),
        "last_turn": rng.randint(4, 10),
        "overtime": rng.randint(0, 3),
        **{switch: rng.random() < 0.7 for switch in ("luck", "supply", "fog", "charted")},
    }


def random_briefing(rng, **settings):
    states = [f"s{n}" for n in range(rng.randint(2, 5))]
    cantons = [_canton(rng, number, states) for number in range(rng.randint(12, 20))]
    passable = [canton["id"] for canton in cantons if canton["terrain"] != "impassable"]
    commands = {state: rng.choice([1, 1, 2]) for state in states}
    legions = []
    for number, canton in enumerate(rng.sample(passable, len(passable) * 3 // 5)):
        state = states[number] if number < len(states) else rng.choice([*states, None])
        legion = {"id": f"l{number}", "state": state, "canton": canton, "move": rng.randint(1, 3)}
        legions.append(legion | _troops(rng) | {"command": rng.randint(1, commands.get(state, 1))})
    allies = rng.sample(states, rng.randint(1, len(states) - 1))
    pairs = [pair for pair in combinations(states, 2) if not set(pair) <= set(allies)]
    briefing = {
        "settings": _settings(rng) | settings,
        "states": [
            {"id": s, "political": rng.choice([0, 40, 200]), "commands": ["Corps"] * commands[s]}
            for s in states
        ],
        "cantons": cantons,
        "legions": legions,
        "alliances": [allies],
        "wars": [pair for pair in pairs if rng.random() < 0.5],
        "never_allied": [pair for pair in pairs if rng.random() < 0.1],
    }
    return msgspec.convert(briefing, Briefing)


def random_order(rng, position, command):
    """An order of any kind, which may well fail, or an empty slot."""
    tags = sorted(ORDERS) if position.court else FIELD_ORDERS
    kind = March if rng.random() < (0.25 if position.court else 0.5) else ORDERS[rng.choice(tags)]
    return rng.choice([*kind.candidates(position, command), None])


def random_closing(rng, world):
    orders = {
        name: [random_order(rng, world, command) for _ in range(world.slots(command))]
        for name, command in world.all_commands().items()
    }
    replies = {
        state: [Accept(p.kind, p.sender) for p in world.proposals if rng.random() < 0.8]
        for state in world.states
    }
    for twist in world.twists.values():
        for legion in filter(None, map(world.at, world.board[twist.canton].neighbours)):
            if legion.state and (sheet := orders[command_id(legion.state, legion.command)]):
                sheet[rng.randrange(len(sheet))] = March(legion.id, (twist.canton,))
    zoned = world.engagements if world.settings.battles == "zones" else []
    return Closing(
        orders,
        replies,
        deployments={each.canton: Deployments(*random_sides(rng, world, each)) for each in zoned},
        standoffs={
            twist.canton: random_choosing(rng, twist.contest, silence=0.3)
            for twist in world.twists.values()
            if twist.contest
        },
    )


def random_sides(rng, world, engagement):
    """Each side's brigades, or None for a bot's."""
    return [
        rng.choice([None, bot_deployment(army, army, Dice(str(rng.random())), "").brigades])
        for army in armies(world, engagement)
    ]


def random_choosing(rng, contest, silence=0):
    """The next round's choices, queued for two more in which they may be illegal."""
    table = contest.standoff
    rounds = range(table.played + 1, table.played + 4)
    speaking = [s for s in contest.seats if s in table.choosers and rng.random() >= silence]
    return Choosing({s: {n: rng.choice(table.choices(s)) for n in rounds} for s in speaking})


def random_contest_step(rng, world, twist):
    contest = twist.contest
    if contest.tabled:
        present = filter(None, map(world.legions.get, [c.legion for c in contest.contenders]))
        losses = {
            x.id: rng.choice([0, x.men // 2, most_losses(x)])
            for x in (*present, world.legions[twist.id])
        }
        winners = tuple(seat for seat in contest.seats if rng.random() < 0.4)
        return ReportTwist(twist.canton, winners, losses)
    if world.settings.battles == "tabletop" and rng.random() < 0.5:
        return SendToTable(twist.canton)
    return PlayStandoff(twist.canton, random_choosing(rng, contest))


def random_twist(rng, world, canton):
    last_turn = world.turn + rng.randint(0, 3)
    return AnnounceTwist(canton, "Deserters", "Rabble", 50, last_turn, **_troops(rng))


def random_report(rng, world, engagement):
    present = [world.legions[legion] for legion in engagement.legions]
    losses = {x.id: rng.choice([0, rng.randint(0, x.men), x.men]) for x in present}
    winner = rng.choice(["attacker", "defender", "draw"])
    refuge = rng.choice([None, *world.board[engagement.canton].neighbours])
    return Report(engagement.canton, winner, losses, refuge)


def random_step(rng, world):
    """A step that may be taken now."""
    contested = [twist for twist in world.twists.values() if twist.contest]
    if contested and rng.random() < 0.5:
        return random_contest_step(rng, world, rng.choice(contested))
    empty = [canton for canton in world.board.cantons if is_empty(world, canton)]
    if empty and rng.random() < 0.15:
        return random_twist(rng, world, rng.choice(empty))
    roll = rng.random()
    if world.engagements and roll < 0.4:
        engagement = rng.choice(world.engagements)
        if world.settings.battles == "zones" and roll > 0.1:
            return Deploy(engagement.canton, *random_sides(rng, world, engagement))
        return Settle(engagement.canton) if roll < 0.05 else random_report(rng, world, engagement)
    if roll > 0.98:
        return Resign(rng.choice(world.rivals()).id)
    if roll > 0.95:
        return Award(rng.choice(list(world.states)), rng.randint(-3, 9), "Valour")
    return random_closing(rng, world)


def _play(rng, briefing, seed) -> Iterator[Moment]:
    world = open_world(briefing)
    while not world.outcome:
        step = random_step(rng, world)
        moment = Moment(world, step, *apply(world, step, Dice(seed, world.turn)))
        yield moment
        world = moment.after


def random_campaign(seed, **settings) -> tuple[CampaignRecord, list[Moment]]:
    """A campaign played to its end: its record, and what each step did."""
    rng = Random(seed)
    briefing = random_briefing(rng, **settings)
    moments = list(_play(rng, briefing, str(seed)))
    return CampaignRecord(briefing, str(seed), [moment.step for moment in moments]), moments

"""Solves the zone battle between equal armies. Run as a module, it rewrites the bot's book.

The method is a double oracle: solve the game among the plans found so far, search for a plan
that beats that mix, add it, and stop when none is found. A plan here is five indexes into GROUPS.
"""

import json
from functools import cache, lru_cache
from itertools import chain, combinations, combinations_with_replacement, permutations, product
from pathlib import Path
from random import Random

import numpy as np

from rules.contests.zones import FACING, ZONES, Brigade, book, campaign_army, fault
from rules.contests.zones.army import CAMPAIGN_ATTACKERS
from rules.contests.zones.pairing import pair
from tests.rules.contests.solving.matrix import solve

# The book writes a strength as one digit, which is enough for these sums of values.
MOST_STRENGTH = 9
ARMIES = dict.fromkeys(campaign_army(*each) for each in product(range(40), range(13), (0, 1)))
# A plan joins the game if its wins less its losses are above this share of battles.
TOLERANCE = 0.005
RESTARTS = 30

# A brigade is its strength, negative if it defends, and a group is the brigades of a zone.
KINDS = [n for n in range(-MOST_STRENGTH, MOST_STRENGTH + 1) if n]
GROUPS = [group for size in range(4) for group in combinations_with_replacement(KINDS, size)]
INDEX = {order: index for index, group in enumerate(GROUPS) for order in permutations(group)}
DEALS = np.array(list(permutations(range(5))))
BASE = CAMPAIGN_ATTACKERS + 1


def attackers(group):
    return tuple(n for n in reversed(group) if n > 0)


def defenders(group):
    return tuple(-n for n in group if n < 0)


@cache
def _tables(reserve):
    """A code for each meeting of two groups, and the outcome for each sum of five codes.

    A code's four digits count each side's unstopped attackers, above and within the reserve.
    """
    lines = {line: n for n, line in enumerate(sorted({attackers(group) for group in GROUPS}))}

    def leak(attack, defence):
        pairs = pair([(n, 0) for n in attack], [(n, 0) for n in defence])
        return sum(1 if n > reserve.strength else BASE for n, _, by in pairs if by is None)

    leaks = np.array([[leak(a, d) for d in lines] for a in lines], dtype=np.int16)
    codes = leaks[[lines[attackers(g)] for g in GROUPS]][:, [lines[defenders(g)] for g in GROUPS]]
    through = np.array([n % BASE + max(0, n // BASE - reserve.uses) for n in range(BASE**2)])
    outcomes = np.sign(through[None, :] - through[:, None]).ravel().astype(np.float32)
    return codes + BASE**2 * codes.T, outcomes


def battles(enemies, reserve):
    """A function from plans to their outcomes (1, 0 or -1) against each enemy, group to group."""
    codes, outcomes = _tables(reserve)
    columns = [codes.take(groups, axis=1) for groups in np.transpose(enemies)]
    return lambda plans: outcomes.take(sum(columns[z][plans[:, z]] for z in range(5)))


def _dealt(plans):
    return np.array(plans)[:, DEALS].reshape(-1, 5)


def _plan(zones, brigades):
    groups = [()] * 5
    for zone, brigade in zip(zones, brigades, strict=True):
        groups[zone] += (brigade,)
    return tuple(INDEX.get(group) for group in groups)


def _changes(plan, most_strength):
    """Plans one change away: a move, a swap, a change of stance or a shift of points."""
    zones = [zone for zone, group in enumerate(plan) for _ in GROUPS[group]]
    brigades = [brigade for group in plan for brigade in GROUPS[group]]

    def having(changed):
        return _plan(zones, [changed.get(n, brigade) for n, brigade in enumerate(brigades)])

    for i, zone in product(range(10), range(5)):
        yield _plan([*zones[:i], zone, *zones[i + 1 :]], brigades)
    for i, brigade in enumerate(brigades):
        if brigade > 0 or sum(b > 0 for b in brigades) < CAMPAIGN_ATTACKERS:
            yield having({i: -brigade})
    for (i, one), (j, other) in combinations(enumerate(brigades), 2):
        yield having({i: other, j: one})
        total = abs(one) + abs(other)
        for n in range(max(1, total - most_strength), min(most_strength, total - 1) + 1):
            yield having({i: n * one // abs(one), j: (total - n) * other // abs(other)})


@lru_cache(maxsize=20_000)
def _book_changes(plan, most_strength):
    # Index 0 is the empty group, and None an overfull one.
    return np.array(sorted({tuple(sorted(p)) for p in _changes(plan, most_strength) if all(p)}))


def _legal_changes(plan, most_strength):
    changes = {p for p in _changes(plan, most_strength) if None not in p}
    return np.array(sorted(p for p in changes if not fault(brigades_of(p))))


def _climb(plan, changes, most_strength, score):
    best = -np.inf
    while True:
        near = changes(plan, most_strength)
        scores = score(near)
        if scores.max() <= best + 1e-5:
            return best, plan
        best, plan = scores.max(), tuple(near[scores.argmax()].tolist())


def _random_plan(army, random):
    strengths = [1] * 10
    keenness = random.choice([1, 4, 20])
    odds = [
        (random.random() ** 2 + 0.01) * (keenness if n < CAMPAIGN_ATTACKERS else 1)
        for n in range(10)
    ]
    for _ in range(min(army.points, 10 * (army.most_strength - 1))):
        room = [odd * (n < army.most_strength) for odd, n in zip(odds, strengths, strict=True)]
        strengths[random.choices(range(10), room)[0]] += 1
    zones = random.sample([*range(5), *random.sample([*range(5)] * 2, 5)], 10)
    return _plan(zones, [s if n < CAMPAIGN_ATTACKERS else -s for n, s in enumerate(strengths)])


def _better_plans(army, mix, random):
    play = battles(_dealt(list(mix)), army.reserve)
    weights = np.repeat(list(mix.values()), len(DEALS)).astype(np.float32) / len(DEALS)
    fresh = (_random_plan(army, random) for _ in range(RESTARTS))
    found = set()
    for start in chain(random.sample(list(mix), len(mix)), fresh):
        gain, plan = _climb(start, _book_changes, army.most_strength, lambda p: play(p) @ weights)
        if gain > TOLERANCE:
            found.add(plan)
        if len(found) == 2:
            break
    return sorted(found)


def equilibrium(army):
    """Plans and how often to play each, every plan being dealt to the zones at random."""
    random = Random(1)
    plans, payoffs = [], np.zeros((0, 0))
    better = [_random_plan(army, random)]
    while better:
        for plan in better:
            plans.append(plan)
            payoffs = np.pad(payoffs, (0, 1))
            payoffs[:, -1] = battles(_dealt([plan]), army.reserve)(np.array(plans)).mean(axis=1)
            payoffs[-1] = -payoffs[:, -1]
        mix = {plan: w for plan, w in zip(plans, solve(payoffs)[1], strict=True) if w > 1e-6}
        better = _better_plans(army, mix, random)
    return mix


def draw_rate(army, mix):
    weights = np.array(list(mix.values()))
    drawn = battles(_dealt(list(mix)), army.reserve)(np.array(list(mix))) == 0
    return weights @ drawn @ np.repeat(weights, len(DEALS)) / len(DEALS)


def brigades_of(plan):
    return [
        Brigade(zone, "attack" if n > 0 else "defend", abs(n))
        for zone, group in zip(ZONES, plan, strict=True)
        for n in GROUPS[group]
    ]


def plan_of(deployment, zones=ZONES):
    signed = [(b.zone, b.strength if b.attacks else -b.strength) for b in deployment.brigades]
    return tuple(INDEX[tuple(n for at, n in signed if at == zone)] for zone in zones)


def best_fixed(army, enemies, restarts):
    """The legal deployment, empty zones and all, that wins most of its decided battles."""
    random = Random(2)
    play = battles([plan_of(e, [FACING[zone] for zone in ZONES]) for e in enemies], army.reserve)

    def share(plans):
        outcomes = play(plans)
        return (outcomes > 0).sum(axis=1) / (outcomes != 0).sum(axis=1).clip(1)

    starts = [_random_plan(army, random) for _ in range(restarts // 2)]
    starts += [plan_of(enemy) for enemy in enemies[: restarts // 2]]
    _, plan = max(_climb(start, _legal_changes, army.most_strength, share) for start in starts)
    return army.deploy(brigades_of(plan))


def page(army):
    def written(group):
        return "/".join("".join(map(str, part(GROUPS[group]))) for part in (attackers, defenders))

    mix = sorted(equilibrium(army).items(), key=lambda entry: -entry[1])
    plans = {" ".join(map(written, p[::-1])): round(1_000 * w) for p, w in mix if w >= 0.001}
    return [army.points, army.reserve.strength, army.reserve.uses, plans]


if __name__ == "__main__":
    lines = (json.dumps(page(army)) for army in ARMIES)
    Path(book.__file__).with_name("book.json").write_text("[\n" + ",\n".join(lines) + "\n]\n")

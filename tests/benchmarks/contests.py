"""Prints the figures of the zone and standoff bots: python -m tests.benchmarks.contests"""

from collections import Counter
from functools import partial
from statistics import median
from time import perf_counter

from rules.contests.standoff import bot_choice, start
from rules.contests.zones import Army, Reserve, advise, bot_deployment, campaign_army, drill
from rules.dice import Dice
from tests.rules.contests import matches
from tests.rules.contests.matches import battles, duels, fixed, random_deployment
from tests.rules.contests.solving import standoff, zones

GAMES = 2_000
# Sum of values, level, praetor.
LEGIONS = [
    (8, 1, False),
    (10, 3, False),
    (12, 2, True),
    (15, 1, False),
    (18, 3, True),
    (22, 4, False),
    (26, 6, False),
    (30, 3, True),
]


def zone_bot():
    print("legion | against random | best fixed against it | against itself | at twice the values")
    for values, level, praetor in LEGIONS:
        army, double = (campaign_army(n * values, level, praetor) for n in (1, 2))
        best = zones.best_fixed(army, matches.scouted(army, GAMES), restarts=40)
        print(
            (values, level, praetor),
            battles(bot_deployment, army, random_deployment, army, GAMES),
            battles(fixed(best), army, bot_deployment, army, GAMES),
            battles(bot_deployment, army, bot_deployment, army, GAMES),
            battles(bot_deployment, double, bot_deployment, army, GAMES),
            sep=" | ",
        )


def tuning():
    print("draws between equals under best play, by sum of values")
    for level in (1, 3, 6):
        starting = {n: Army(Reserve(1 + level // 3, 1), n // 2, 5, 4) for n in range(8, 31, 4)}
        rates = {n: f"{zones.draw_rate(a, zones.equilibrium(a)):.0%}" for n, a in starting.items()}
        print(f"half the sum, at most 5, level {level}:", rates)
    armies = {
        campaign_army(n, level, p) for n in range(41) for level in (1, 3, 6, 9) for p in (0, 1)
    }
    for low, high in ((0, 7), (8, 30), (31, 40)):
        band = [
            a
            for a in armies
            if campaign_army(low, 1).points <= a.points <= campaign_army(high, 1).points
        ]
        drawn = [battles(bot_deployment, a, bot_deployment, a, GAMES).drawn / GAMES for a in band]
        print(
            f"bots, sums {low} to {high}: {min(drawn):.0%} to {max(drawn):.0%},",
            f"mean {sum(drawn) / len(drawn):.0%}; {sum(d >= 0.5 for d in drawn)} of {len(band)}",
            "armies draw half or more",
        )


def coach():
    for name, army in (("trained", drill.TRAINED), ("untrained", drill.UNTRAINED)):
        advice = [advise(army, drill.line_ups(), Dice(str(n)), "coach") for n in range(100)]
        different = {frozenset(Counter(a.deployment.brigades).items()) for a in advice}
        solved = sum(a.wins == a.battles for a in advice)
        print(f"coach, {name} drill: {solved} of 100 beat all four, {len(different)} different")


def standoff_bot():
    print("standoff bot against uniform:", duels(bot_choice, matches.uniform, GAMES))
    print(f"the same, exactly: {standoff.against_uniform():.1%}")
    for name, policy in matches.FIXED_POLICIES.items():
        print(f"{name} against the bot:", duels(policy, bot_choice, GAMES))
    share, respond = standoff.worst_case()
    policy = partial(matches.best_response, respond)
    print(f"best response, exactly {share:.1%}:", duels(policy, bot_choice, GAMES))
    for seats in (3, 6, 13):
        share = matches.table_share(bot_choice, matches.uniform, seats, GAMES)
        print(f"one bot among {seats} seats: {share:.1%} of the wins, against {1 / seats:.1%} each")


def times():
    weak, strong = campaign_army(12, 1), campaign_army(20, 3)
    two, thirteen = start("ab"), start("abcdefghijklm")
    jobs = {
        "zone bot, equal armies": partial(bot_deployment, weak, weak),
        "zone bot, unequal armies": partial(bot_deployment, weak, strong),
        "coach, an army": partial(advise, weak, strong),
        "coach, the untrained drill": partial(advise, drill.UNTRAINED, drill.line_ups()),
        "standoff bot, 2 seats": partial(bot_choice, two, "a"),
        "standoff bot, 13 seats": partial(bot_choice, thirteen, "a"),
    }
    for name, job in jobs.items():
        taken = []
        for seed in range(50):
            began = perf_counter()
            job(Dice(str(seed)), "timed")
            taken.append(1_000 * (perf_counter() - began))
        print(f"{name}: median {median(taken):.2f} ms, most {max(taken):.2f} ms")


if __name__ == "__main__":
    for figures in (times, zone_bot, standoff_bot, coach, tuning):
        figures()
        print(flush=True)

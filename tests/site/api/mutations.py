"""Bodies with something wrong in them."""

from copy import deepcopy

WORDS = ["", " ", "\0", "\ud800", "é", "²", "%", "../", "a" * 300, "<b>", "guard", "kiev", "russia"]


NUMBERS = [0, -1, 1, 6, 7, 2**31, 2**63, -(2**63), 10**40, 1.5, float("nan")]


ODD = [*WORDS, *NUMBERS, None, True, [], {}, [[]], ["metz"] * 500, ["metz", "baden"], {"order": 1}]


def mutated(value, dice):
    if not (isinstance(value, dict | list) and value) or dice.random() < 0.1:
        return dice.choice(ODD)
    value = deepcopy(value)
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if (roll := dice.random()) < 0.1:
        del value[key]
    elif roll < 0.2 and isinstance(value, dict):
        value[dice.choice(["slot", "once", "forced", *WORDS])] = dice.choice(ODD)
    else:
        value[key] = mutated(value[key], dice)
    return value

"""Whatever is sent, the answer is JSON and no fault, and the turn still closes."""

import json
from copy import deepcopy
from random import Random
from urllib.parse import quote

import pytest

from campaign_site.api.models import Token
from tests.site.api.callers import CALLS, failure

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


def odd_text(dice):
    return quote(str(dice.choice(WORDS + NUMBERS)), errors="surrogatepass")


@pytest.mark.parametrize("seed", range(3))
def test_nothing_sent_causes_a_fault(france, table, monkeypatch, seed):
    monkeypatch.setattr(Token, "CALLS_A_MINUTE", 10_000)
    dice, statuses = Random(seed), set()
    offered = [("POST", "/orders", {"order": each["order"]}) for each in france.read("/options")]
    for _ in range(400):
        method, path, fields = dice.choice(dice.choice([list(CALLS.values())] * 2 + [offered]))
        body = json.dumps(mutated(france.body(path, fields), dice)).encode() if fields else b""
        if (roll := dice.random()) < 0.1:
            body = body[: dice.randrange(len(body) + 1)] + dice.randbytes(2)
        elif roll < 0.15:
            method = dice.choice(["GET", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"])
        elif roll < 0.35:
            path = f"{path.rpartition('/')[0]}/{odd_text(dice)}"
        query = f"?{dice.choice(['legion', 'slot', 'before'])}={odd_text(dice)}"
        response = france.client.generic(method, france.root + path + query, body)
        statuses.add(response.status_code)
        assert response.status_code == 200 or failure(response)[0] < 500
    assert {200, 400, 404, 405, 409, 422} <= statuses
    table.close()
    assert france.read("/reports/2")["closed"]

"""Whatever is sent, the answer is JSON and no fault, and the turn still closes."""

import json
from random import Random
from urllib.parse import quote

import pytest

from campaign_site.api.models import Token
from tests.site.api.callers import CALLS, failure
from tests.site.api.mutations import NUMBERS, WORDS, mutated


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

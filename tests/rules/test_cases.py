import json
from pathlib import Path

import pytest

from rules.__main__ import main

CASES = sorted(Path(__file__).parent.glob("**/cases/*.json"))


def only_what_is_expected(summary, expect):
    if isinstance(summary, dict) and isinstance(expect, dict):
        return {key: only_what_is_expected(summary.get(key), expect[key]) for key in expect}
    return summary


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_a_case_plays_as_it_expects(case, capsys):
    assert main(["play", str(case)]) == 0
    expect = json.loads(case.read_text())["expect"]
    assert only_what_is_expected(json.loads(capsys.readouterr().out), expect) == expect

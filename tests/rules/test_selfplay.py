import json
from random import Random

import msgspec
import pytest

from rules.__main__ import main
from tests.rules.random_worlds import random_briefing


def selfplay(capsys, *arguments):
    status = main(["selfplay", *arguments])
    out, err = capsys.readouterr()
    return json.loads(out) if status == 0 else err


def test_selfplay_rotates_the_bots_and_repeats_itself(capsys):
    arguments = "--briefing hexes --states 2 --games 2 --seed 7 --bots plain,random --rotate"
    figures = selfplay(capsys, *arguments.split())
    assert figures["games"] == figures["decided"] == sum(figures["wins_by_boards"].values()) == 2
    assert figures["wins_by_bot"] == {"plain": 2, "random": 0}
    assert list(figures["wins_by_seat"].values()) == [1, 1]
    assert figures["orders"]["march"] > figures["mean_turns"] > 1
    assert figures == selfplay(capsys, *arguments.split())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_selfplay_reads_a_briefing_from_a_file(capsys, tmp_path, encoding):
    briefing = random_briefing(Random(1))
    (path := tmp_path / "ours.json").write_text(msgspec.json.encode(briefing).decode(), encoding)
    figures = selfplay(capsys, "--briefing", str(path), "--games", "1")
    assert list(figures["wins_by_seat"]) == [state.id for state in briefing.states]


def test_selfplay_shows_its_progress_only_on_a_terminal(capsys, monkeypatch):
    arguments = ["selfplay", "--briefing", "danube-1809", "--games", "2", "--bots", "random"]
    main(arguments)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    main(arguments)
    assert capsys.readouterr().err.endswith("#] 2/2 games\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--briefing", "atlantis"], "neither a file nor one of europe-1805"),
        (["--briefing", __file__], "is not a briefing"),
        (["--briefing", "hexes", "--states", "13"], "seats 2 to 12"),
        (["--briefing", "europe-1805", "--states", "3"], "seats 6"),
        (["--briefing", "hexes", "--games", "0"], "at least one"),
        (["--briefing", "hexes", "--bots", "plain,strong"], "each of the 6 seats, not 2"),
        (["--briefing", "hexes", "--bots", "genius"], "no bot 'genius'"),
    ],
)
def test_selfplay_names_what_is_wrong(capsys, arguments, cause):
    assert cause in selfplay(capsys, *arguments)

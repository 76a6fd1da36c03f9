"""The command line: `python -m rules play FILE`, `verify FILE` and `selfplay`."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from rules.bots import BOTS
from rules.briefings import SHIPPED
from rules.briefings.parcel import read_parcel
from rules.codec import view_as_builtins
from rules.fog import view
from rules.record import MOST_BYTES, CampaignRecord, read_record
from rules.selfplay import Game, series, tally
from rules.verify import Verdict, verify
from rules.world.briefing import Briefing

USUAL_STATES = 6
BAR = 40


def contents(path: str) -> bytes:
    with Path(path).open("rb") as file:
        return file.read(MOST_BYTES + 1)


def play(arguments: argparse.Namespace) -> object:
    record = read_record(contents(arguments.file))
    if arguments.state is None:
        return record.summary()
    if not isinstance(record, CampaignRecord):
        raise ValueError("--as: only a campaign has views")
    world = record.last_world()
    if arguments.state not in world.states:
        raise ValueError(f"--as: there is no state {arguments.state!r}")
    return view_as_builtins(view(world, arguments.state))


def audit(arguments: argparse.Namespace) -> Verdict:
    return verify(contents(arguments.file), arguments.hash)


def selfplay(arguments: argparse.Namespace) -> object:
    if arguments.games < 1:
        raise ValueError("--games: there must be at least one")
    build = briefings_from(arguments.briefing, arguments.states)
    bots = [name.strip() for name in arguments.bots.split(",")]
    games = series(build, bots, arguments.games, arguments.seed, rotate=arguments.rotate)
    return tally(with_progress(games, arguments.games) if sys.stderr.isatty() else games)


def briefings_from(source: str, states: int | None) -> Callable[[str], Briefing]:
    """A shipped briefing or a file's, from the seed that a generated map needs."""
    if shipped := SHIPPED.get(source):
        seats = shipped.states
        if states is None:
            states = USUAL_STATES if USUAL_STATES in seats else seats[0]
        build: Callable[[str], Briefing] = partial(shipped.build, states)
    else:
        briefing = read_briefing(Path(source))
        seats, build = range(len(briefing.states), len(briefing.states) + 1), lambda _: briefing
    if states is not None and states not in seats:
        span = f"{seats[0]} to {seats[-1]}" if len(seats) > 1 else seats[0]
        raise ValueError(f"--states: this briefing seats {span}")
    return build


def read_briefing(path: Path) -> Briefing:
    if not path.is_file():
        raise ValueError(f"--briefing: {path} is neither a file nor one of {', '.join(SHIPPED)}")
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"--briefing: {path} is over {MOST_BYTES // 2**20} MB")
    try:
        return read_parcel(path.read_bytes()).briefing
    except ValueError as error:
        raise ValueError(f"--briefing: {path} is not a briefing in UTF-8 JSON: {error}") from None


def with_progress(games: Iterable[Game], total: int) -> Iterator[Game]:
    for played, game in enumerate(games, 1):
        bar = "#" * (BAR * played // total)
        end = "\n" if played == total else ""
        print(f"\r[{bar:{BAR}}] {played}/{total} games", end=end, file=sys.stderr, flush=True)
        yield game


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(prog="python -m rules", description="Regency's rules.")
    commands = main.add_subparsers(required=True)
    playing = commands.add_parser("play", help="play a record and print its summary as JSON")
    playing.add_argument("file")
    playing.add_argument("--as", dest="state", help="print this state's whole view instead")
    playing.set_defaults(command=play)
    verifying = commands.add_parser("verify", help="check a finished campaign's dice and results")
    verifying.add_argument("file")
    verifying.add_argument("--hash", help="the seed's hash, as you noted it when play began")
    verifying.set_defaults(command=audit)
    add_selfplay(commands.add_parser("selfplay", help="play bot campaigns and print their figures"))
    return main


def add_selfplay(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--briefing", required=True, help=f"a briefing's JSON file, or {', '.join(SHIPPED)}")
    add("--games", type=int, default=20, help="how many to play (20)")
    add("--seed", default="1", help="the same seed plays the same games (1)")
    add("--states", type=int, help=f"how many a generated map seats ({USUAL_STATES})")
    add("--bots", default="plain", help=f"one for all seats, or one each: {','.join(BOTS)} (plain)")
    add("--rotate", action="store_true", help="move the bots one seat on after each game")
    command.set_defaults(command=selfplay)


def main(argv: list[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    try:
        result = arguments.command(arguments)
        print(result.message if isinstance(result, Verdict) else json.dumps(result, indent=2))
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        print(*f"{getattr(arguments, 'file', 'rules')}: {cause}".splitlines(), file=sys.stderr)
        return 2
    return int(result.finding) if isinstance(result, Verdict) else 0


if __name__ == "__main__":
    sys.exit(main())

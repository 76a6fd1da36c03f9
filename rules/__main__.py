"""The command line: `python -m rules play FILE`."""

import argparse
import json
import sys
from pathlib import Path

from rules.codec import view_as_builtins
from rules.fog import view
from rules.record import MOST_BYTES, CampaignRecord, read_record


def play(arguments: argparse.Namespace) -> object:
    with Path(arguments.file).open("rb") as file:
        record = read_record(file.read(MOST_BYTES + 1))
    if arguments.state is None:
        return record.summary()
    if not isinstance(record, CampaignRecord):
        raise ValueError("--as: only a campaign has views")
    world = record.last_world()
    if arguments.state not in world.states:
        raise ValueError(f"--as: there is no state {arguments.state!r}")
    return view_as_builtins(view(world, arguments.state))


def parser() -> argparse.ArgumentParser:
    main = argparse.ArgumentParser(prog="python -m rules", description="Regency's rules.")
    commands = main.add_subparsers(required=True)
    playing = commands.add_parser("play", help="play a record and print its summary as JSON")
    playing.add_argument("file")
    playing.add_argument("--as", dest="state", help="print this state's whole view instead")
    playing.set_defaults(command=play)
    return main


def main(argv: list[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    try:
        print(json.dumps(arguments.command(arguments), indent=2))
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        print(*f"{getattr(arguments, 'file', 'rules')}: {cause}".splitlines(), file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())

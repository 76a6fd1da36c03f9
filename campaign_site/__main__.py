"""The `regency` command. In a checkout, `./run` and manage.py lead here too."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Callable

from django.conf import settings
from django.core.management import execute_from_command_line

from campaign_site import __version__, celery_app
from campaign_site.installation import COMMAND, DEFAULT_DATA

EPILOG = f"""\
Settings are environment variables. docs/hosting.md has them all; these come first:
  PORT          where the site listens (8000)
  REGENCY_DATA  the data folder ({DEFAULT_DATA})
  REGENCY_URL   the address that players use, once the site is public
"""
# Each thread keeps a connection, and PostgreSQL allows 100 unless told otherwise.
MOST_WEB_PROCESSES, WEB_THREADS = 8, 4


def serve(arguments: list[str]) -> None:
    """migrate, and serve the whole site from one process (the default)"""
    manage(["serve", *arguments])


def manage(arguments: list[str]) -> None:
    """run a command such as backup, invite or test_mail; `manage help` lists them"""
    execute_from_command_line([f"{COMMAND} manage", *arguments])


def web(arguments: list[str]) -> None:
    """serve pages with gunicorn, which takes any further arguments"""
    from gunicorn.app.wsgiapp import run

    host = f"[{settings.HOST}]" if ":" in settings.HOST else settings.HOST
    sys.argv[1:] = [
        "campaign_site.wsgi",
        f"--bind={host}:{settings.PORT}",
        f"--workers={min(os.cpu_count() or 1, MOST_WEB_PROCESSES)}",
        # Without threads, an upload that took 30 seconds would have its process killed.
        f"--threads={WEB_THREADS}",
        "--no-control-socket",
        *arguments,
    ]
    run(f"{COMMAND} web")


def worker(arguments: list[str]) -> None:
    """close turns and send mail, as a Celery worker"""
    celery_app.start(["worker", *arguments])


def beat(arguments: list[str]) -> None:
    """wake the workers, as Celery beat"""
    celery_app.start(["beat", *arguments])


ROLES: dict[str, Callable[[list[str]], None]] = {
    role.__name__: role for role in (serve, manage, web, worker, beat)
}


def main() -> None:
    parser = ArgumentParser(
        prog=COMMAND,
        usage="%(prog)s [--help] [--version] [COMMAND …]",
        description="Regency, a play-by-web campaign site.\n\ncommands:\n"
        + "\n".join(f"  {name:8}{role.__doc__}" for name, role in ROLES.items()),
        epilog=EPILOG,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"Regency {__version__}")
    parser.add_argument("command", nargs="?", default="serve", choices=ROLES, help=SUPPRESS)
    ROLES[parser.parse_args(sys.argv[1:2]).command](sys.argv[2:])


if __name__ == "__main__":
    main()

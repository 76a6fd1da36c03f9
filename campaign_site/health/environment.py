"""Checks the environment before the settings are made from it. Each fault names its remedy."""

import os
import sys
from collections.abc import Iterator
from email.utils import parseaddr
from pathlib import Path
from tempfile import TemporaryFile
from typing import NoReturn
from urllib.parse import urlsplit

from environ import Env

# Gunicorn takes this status for an application that cannot load, and does not start it again.
CANNOT_LOAD = 4
# As `manage.py check --deploy` has it.
SHORTEST_KEY = 50
FALSE = ("false", "off", "n", "no", "0")
# The schemes that each may have, and an example.
URLS = {
    "REGENCY_URL": (("http", "https"), "https://regency.example.org"),
    "DATABASE_URL": (("postgres", "postgresql", "sqlite"), "postgres://user:password@host/regency"),
    "REDIS_URL": (("redis", "rediss", "redis+socket"), "redis://localhost:6379/0"),
    "EMAIL_URL": (tuple(Env.EMAIL_SCHEMES), "smtp+tls://user:password@mail.example.org:587"),
}
# The kind, the least, the most and the default.
NUMBERS = {
    "PORT": (int, 1, 65_535, 8000),
    "REGENCY_SWEEP_SECONDS": (float, 0.1, 600, 5),
    "REGENCY_PATIENCE_SECONDS": (float, 1, 86_400, 120),
}


def refuse(*faults: str) -> NoReturn:
    print("Regency cannot start:", *faults, sep="\n  ", file=sys.stderr)
    raise SystemExit(CANNOT_LOAD)


def check_environment(data: Path) -> None:
    faults = [*_malformed(), *_unusable(data)] or [*_at_odds()]
    if faults:
        refuse(*faults)


def given(name: str) -> str:
    """An empty variable counts as unset."""
    return os.environ.get(name, "").strip()


def number(name: str) -> float:
    kind, _, _, default = NUMBERS[name]
    return float(kind(given(name) or default))


def flag(name: str, default: bool) -> bool:
    return given(name).lower() not in FALSE if given(name) else default


def _malformed() -> Iterator[str]:
    """No value is repeated, since it may hold a password."""
    for name, (_, example) in URLS.items():
        if given(name) and not _is_url(name):
            escaping = " Percent-encode any / ? # in the password." if "@" in given(name) else ""
            yield f"{name} must look like {example}{escaping and '.'}{escaping}"
    for name, (_, least, most, default) in NUMBERS.items():
        try:
            is_fit = least <= number(name) <= most
        except ValueError:
            is_fit = False
        if not is_fit:
            yield f"{name} must be a number from {least} to {most}, such as {default}."
    for name in ("REGENCY_DEBUG", "REGENCY_PLAY_NOW"):
        if given(name).lower() not in ("", *Env.BOOLEAN_TRUE_STRINGS, *FALSE):
            yield f"{name} must be on or off."
    if given("REGENCY_SIGNUP") not in ("", "open", "invitation"):
        yield "REGENCY_SIGNUP must be open or invitation."
    sender = given("EMAIL_FROM")
    if sender and not (sender.isprintable() and "@" in parseaddr(sender)[1].strip("@")):
        yield "EMAIL_FROM must look like Regency <regency@example.org>"


def _is_url(name: str) -> bool:
    try:
        url = urlsplit(given(name))
        _ = url.port
    except ValueError:
        return False
    if url.scheme not in URLS[name][0] or "://" not in given(name) or url.fragment:
        return False
    path = url.path.strip("/")
    if name == "REGENCY_URL":
        return bool(url.hostname) and not (path or url.query or url.username)
    if name == "DATABASE_URL":
        return bool(path) and "@" not in path and path != ":memory:"
    if url.scheme in ("redis", "rediss"):
        return not path or path.isdecimal()
    return bool(url.hostname) or not url.scheme.startswith("smtp")


def _unusable(data: Path) -> Iterator[str]:
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=data).close()
    except OSError as error:
        yield (
            f"The data folder {data} cannot be written ({error.strerror}). "
            "Give it to this user, or set REGENCY_DATA to another."
        )


def _at_odds() -> Iterator[str]:
    host = urlsplit(given("REGENCY_URL")).hostname, given("REGENCY_HOST")
    is_public = any(each not in (None, "", "localhost", "127.0.0.1", "::1") for each in host)
    if given("REDIS_URL") and not given("DATABASE_URL").startswith("postgres"):
        yield "Workers cannot share SQLite. Set DATABASE_URL to PostgreSQL, or unset REDIS_URL."
    if given("CELERY_BROKER_URL") not in ("", given("REDIS_URL")):
        yield "Celery would obey CELERY_BROKER_URL instead of REDIS_URL. Unset it."
    if is_public and flag("REGENCY_DEBUG", False):
        yield "Debug pages show secrets, and others can reach this site. Unset REGENCY_DEBUG."
    if is_public and 0 < len(given("SECRET_KEY")) < SHORTEST_KEY:
        yield f"SECRET_KEY needs {SHORTEST_KEY} random characters. Unset it to have one made."
    if number("REGENCY_PATIENCE_SECONDS") < 4 * number("REGENCY_SWEEP_SECONDS"):
        yield "Raise REGENCY_PATIENCE_SECONDS to at least four times REGENCY_SWEEP_SECONDS."

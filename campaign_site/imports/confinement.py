"""Runs a reader in a short-lived process with capped memory and processor time.

A few hundred bytes can make a native decoder ask for gigabytes, and calamine then aborts its whole
process. Here that costs one refusal instead of the web server.
"""

import os
import pickle
import resource
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

from campaign_site.imports.limits import MB, UnreadableError

MOST_SECONDS = 20

T = TypeVar("T")


def confined(job: Callable[[], T], megabytes: int, refusal: str) -> T:
    """The result of a picklable job. If the job dies or runs past a cap, `refusal` is raised."""
    child = subprocess.run(
        [sys.executable, "-m", __name__, str(megabytes)],
        input=pickle.dumps(job),
        capture_output=True,
        cwd=Path(__file__).resolve().parents[2],
        # Each BLAS thread would reserve address space, and a backtrace needs memory to print.
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "RUST_BACKTRACE": "0"},
    )
    if child.returncode:
        raise UnreadableError(refusal) from ChildProcessError(child.stderr[-2000:])
    result = pickle.loads(child.stdout)
    if isinstance(result, UnreadableError):
        raise result
    return cast(T, result)


def _work(megabytes: int) -> None:
    for kind, most in (
        (resource.RLIMIT_AS, megabytes * MB),
        (resource.RLIMIT_CPU, MOST_SECONDS),
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError):  # The host's own cap is already lower.
            resource.setrlimit(kind, (most, most))
    try:
        result = pickle.load(sys.stdin.buffer)()
    except UnreadableError as error:
        result = error
    pickle.dump(result, sys.stdout.buffer)


if __name__ == "__main__":
    _work(int(sys.argv[1]))

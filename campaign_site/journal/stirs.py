"""What an open page may learn has happened. Each ear counts only what it could notice.

A step's number, or a token that all pages share, would tell a rival that something secret was done.
"""

from collections.abc import Iterable

from django.utils.crypto import salted_hmac

from rules.world.ids import StateId

# By ear: how many changes it has heard since the founding, and how many of them were steps.
Stirs = dict[str, list[int]]

EVERYONE, UMPIRE = "all", "umpire"


def ear_of(state: StateId) -> str:
    return f"state-{state}"


def stirred(stirs: Stirs, among: Iterable[StateId] | None, *, is_step: bool) -> Stirs:
    """After a change that these states and the umpire notice; with None, everyone."""
    ears = {EVERYONE} if among is None else {UMPIRE, *map(ear_of, among)}
    counts = {ear: stirs.get(ear, [0, 0]) for ear in ears}
    return stirs | {ear: [changes + 1, steps + is_step] for ear, (changes, steps) in counts.items()}


def _heard(stirs: Stirs, ear: str, place: int) -> int:
    return sum(stirs[each][place] for each in {EVERYONE, ear} if each in stirs)


def steps_heard(stirs: Stirs, ear: str) -> int:
    return _heard(stirs, ear, 1)


def pulse_for(stirs: Stirs, slug: str, ear: str) -> str:
    """Signed, since an idle poll has no session to say whose ear it may ask about."""
    said = f"{slug}/{_heard(stirs, ear, 0)}/{ear}"
    return salted_hmac("pulse", said, algorithm="sha256").hexdigest()[:24]

"""A standoff's rounds in words. All is in the past tense, where "you" and a name agree."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.utils.text import capfirst

from campaign_site.contests.skins import counted
from campaign_site.reports.templatetags.wording import listed
from rules.contests.standoff import LAST_ROUND, Attack, Choice, Fact, Guess, Round, Standoff

# A summary tells this many fights, the reader's own first, and counts the rest.
MOST_FIGHTS = 3

_FIGHTS = {
    "crowded_out": "{seat} attacked {other} with {forces} but another attack counted instead",
    "guessed_right": "{seat} foresaw the attack of {forces} by {other}",
    "guessed_idly": "{seat} braced for an attack of {forces} that never came",
    "caught": "{seat} attacked with {forces} and caught {other} guessing wrong",
    "overran": "{seat} overran {other}, destroying {defenders}",
    "repulsed": "{seat} attacked {other} and each lost {forces}",
    "stole": "{seat} found {other} undefended and stole a force",
    "found_nothing": "{seat} found {other} undefended, with nothing left to steal",
}
_AFTERMATH = {
    "gain_failed": "{seats} failed to gain",
    "gained": "{seats} gained a force",
    "out": "{seats} went out",
    "spoils": "{seats} took a force as spoils",
}


def intention(choice: Choice, names: Mapping[str, str]) -> str:
    match choice:
        case Attack(target, forces):
            return f"attack {names[target]} with {forces}"
        case Guess(forces):
            return f"guess an attack of {forces}" if forces else "guess that no attack comes"
    return "gain a force"


def outcome(standoff: Standoff, names: Mapping[str, str], reader: str | None = None) -> str:
    """Of a standoff that is over."""
    winners = capfirst(_named(standoff.winners, names, reader))
    if len(standoff.winners) == 1:
        return f"{winners} won."
    if any(standoff.forces.values()):
        return f"{winners} tied, still in after {LAST_ROUND} rounds."
    return f"{winners} tied, going out together."


@dataclass(frozen=True)
class Telling:
    round: Round
    names: Mapping[str, str]
    reader: str | None = None

    @property
    def number(self) -> int:
        return self.round.after.played

    @property
    def summary(self) -> str:
        """A sentence for the fighting, and one for what came of it."""
        fights = self._fights()
        if len(fights) > MOST_FIGHTS:
            fights.sort(key=self._remoteness)
        clauses = [self._clause(fact) for fact in fights[:MOST_FIGHTS]]
        if untold := len(fights[MOST_FIGHTS:]):
            clauses.append(f"{counted(untold, 'other seat')} fought or guessed")
        sentences = (clauses or ["nobody attacked"], self._aftermath())
        return " ".join(f"{capfirst('; '.join(parts))}." for parts in sentences if parts)

    @property
    def choices(self) -> list[tuple[str, str]]:
        chosen = self.round.choices.items()
        return [(self.names[seat], intention(choice, self.names)) for seat, choice in chosen]

    @property
    def in_full(self) -> list[str]:
        """Every fight, where the summary leaves some out."""
        fights = self._fights()
        if len(fights) <= MOST_FIGHTS:
            return []
        return [f"{capfirst(self._clause(fact))}." for fact in fights]

    def _remoteness(self, fact: Fact) -> tuple[bool, bool, bool]:
        concerns_reader = self.reader in (fact.seat, fact.other)
        return fact.seat != self.reader, fact.cause == "crowded_out", not concerns_reader

    def _fights(self) -> list[Fact]:
        return [fact for fact in self.round.facts if fact.cause in _FIGHTS]

    def _clause(self, fact: Fact) -> str:
        seat = _named([fact.seat], self.names, self.reader)
        if fact.cause == "guessed_right" and not fact.other:
            return f"{seat} rightly expected no attack"
        return _FIGHTS[fact.cause].format(
            seat=seat,
            other=_named([fact.other] if fact.other else [], self.names, self.reader),
            forces=fact.forces,
            defenders="the only defender" if fact.forces == 1 else f"{fact.forces} defenders",
        )

    def _aftermath(self) -> list[str]:
        clauses = []
        for cause, clause in _AFTERMATH.items():
            if seats := [fact.seat for fact in self.round.facts if fact.cause == cause]:
                clauses.append(clause.format(seats=_named(seats, self.names, self.reader)))
        return clauses


def _named(seats: Iterable[str], names: Mapping[str, str], reader: str | None) -> str:
    reader_first = sorted(seats, key=lambda seat: seat != reader)
    return listed("you" if seat == reader else names[seat] for seat in reader_first)

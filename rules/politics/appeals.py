"""Glory appeals: a state at a battle cites a deed, and the others there vote."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.politics.ledger import Reason, Scored, score
from rules.world.ids import CantonId, StateId
from rules.world.pieces import THOUSAND
from rules.world.play import Event, IllegalStepError, Play, Step
from rules.world.position import Position
from rules.world.settings import Amount

MOST_ASKED = 1_000
LONGEST_DEED = 500

Verdict = Literal["granted", "too_few_died", "not_unanimous", "no_opponent", "at_limit", "denied"]


class Appeal(Struct, frozen=True, forbid_unknown_fields=True):
    """`by` asks Glory for `state`. The battle's facts come with it, as a world keeps no history."""

    battle: str
    canton: CantonId
    attackers: tuple[StateId, ...]
    defenders: tuple[StateId, ...]
    dead: int
    by: StateId
    state: StateId
    glory: Annotated[int, Meta(ge=1, le=MOST_ASKED)]
    deed: Annotated[str, Meta(max_length=LONGEST_DEED)]

    @property
    def voters(self) -> tuple[StateId, ...]:
        return tuple(state for state in self.attackers + self.defenders if state != self.by)

    @property
    def opponents(self) -> tuple[StateId, ...]:
        return self.defenders if self.by in self.attackers else self.attackers

    def check(self, position: Position, *voters: StateId) -> None:
        for state in (self.by, self.state, *voters):
            if state not in self.attackers + self.defenders:
                raise IllegalStepError(f"{position.states[state].name} was not at that battle")
        if self.by in voters:
            raise IllegalStepError("a state has no vote on its own appeal")


class AppealLodged(Event, frozen=True):
    appeal: Appeal


class AppealDecided(Event, frozen=True):
    appeal: Appeal
    verdict: Verdict
    glory: int


def verdict_of(appeal: Appeal, votes: Mapping[StateId, bool]) -> Verdict:
    """What the table decides where there is no umpire. Silence counts neither way."""
    if appeal.dead < THOUSAND:
        return "too_few_died"
    if not all(votes.values()):
        return "not_unanimous"
    return "granted" if any(state in votes for state in appeal.opponents) else "no_opponent"


def _decide(play: Play, appeal: Appeal, verdict: Verdict, glory: int) -> None:
    play.announce(AppealDecided(appeal, verdict, glory))
    entry = Scored(appeal.state, "glory", glory, "appeal", appeal.by, (appeal.canton,), appeal.deed)
    score(play, entry)


class LodgeAppeal(Step, frozen=True):
    appeal: Appeal

    def run(self, play: Play) -> None:
        self.appeal.check(play.world)
        play.announce(AppealLodged(self.appeal))


class CountVotes(Step, frozen=True):
    """With no umpire the vote decides, within `appeal_glory` a state a turn."""

    appeal: Appeal
    votes: dict[StateId, bool]

    def run(self, play: Play) -> None:
        world, appeal = play.world, self.appeal
        appeal.check(world, *self.votes)
        verdict, state = verdict_of(appeal, self.votes), world.states[appeal.state]
        room = world.settings.appeal_glory - state.appealed
        if verdict == "granted" and room <= 0:
            verdict = "at_limit"
        glory = min(appeal.glory, room) if verdict == "granted" else 0
        world.states[state.id] = replace(state, appealed=state.appealed + glory)
        _decide(play, appeal, verdict, glory)


class RuleOnAppeal(Step, frozen=True):
    """The umpire is bound by neither the vote nor the limit. No Glory denies it."""

    appeal: Appeal
    glory: Amount
    reason: Reason

    def run(self, play: Play) -> None:
        self.appeal.check(play.world)
        _decide(play, self.appeal, "granted" if self.glory else "denied", self.glory)

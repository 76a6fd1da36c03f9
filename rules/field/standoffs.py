"""Several sides at one twist: the standoff, or the table in its place."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from rules.contests.standoff import Choice, Round, Standoff, bot_choice, play_round
from rules.field.battles import score_battle
from rules.field.ground import bleed
from rules.field.prizes import end_twist
from rules.world.briefing import Men
from rules.world.ids import CantonId, LegionId, StateId
from rules.world.pieces import THOUSAND, Banner, Legion
from rules.world.play import Event, IllegalStepError, Play, Step
from rules.world.position import Position
from rules.world.twists import NEUTRALS, Contender, Contest, Twist

CLOSINGS_TO_FINISH = 3


class Choosing(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What the seats of one standoff have said."""

    # By seat and round, from 1. One that is illegal when its round comes counts as not made.
    choices: dict[StateId, dict[int, Choice]] = {}
    # Seats that a bot plays, so that no round waits for them.
    bots: tuple[StateId, ...] = ()

    def made(self, standoff: Standoff, seat: str) -> Choice | None:
        choice = self.choices.get(seat, {}).get(standoff.played + 1)
        return choice if choice and not standoff.fault(seat, choice) else None

    def awaited(self, standoff: Standoff) -> list[StateId]:
        people = (seat for seat in standoff.choosers if seat not in (NEUTRALS, *self.bots))
        return [seat for seat in people if not self.made(standoff, seat)]


class RoundPlayed(Event, frozen=True):
    twist: str
    canton: CantonId
    round: Round


class SeatWentOut(Event, frozen=True):
    """What it cost one of the seat's contenders."""

    legion: Banner
    canton: CantonId
    men: int


class NeutralsHeld(Event, frozen=True):
    twist: str
    title: str
    canton: CantonId


class SentToTable(Event, frozen=True):
    twist: str
    title: str
    canton: CantonId


class TwistFought(Event, frozen=True):
    """Each side's states and losses on the table. No states is the neutrals."""

    twist: str
    title: str
    canton: CantonId
    losses: tuple[tuple[tuple[StateId, ...], int], ...]


def contest_for(position: Position, canton: CantonId) -> tuple[Twist, Contest]:
    if (twist := position.twist_at(canton)) and twist.contest:
        return twist, twist.contest
    raise IllegalStepError(f"there is no standoff at {position.board[canton].name}")


def finishes(position: Position, contest: Contest) -> int:
    """The turn whose closing plays the standoff to its end."""
    settings = position.settings
    last = contest.opened + CLOSINGS_TO_FINISH
    if contest.tabled:
        last = max(last, contest.tabled + settings.table_turns)
    return min(last, settings.final_turn)


def play_overdue(play: Play, said: Mapping[CantonId, Choosing]) -> None:
    for twist in list(play.world.twists.values()):
        if contest := twist.contest:
            choosing = said.get(twist.canton, Choosing())
            if play.world.turn >= finishes(play.world, contest):
                play_rounds(play, twist.id, choosing, at_least=None)
            elif not contest.tabled:
                play_rounds(play, twist.id, choosing, at_least=1)


def play_rounds(play: Play, twist_id: str, said: Choosing, *, at_least: int | None) -> None:
    """Plays on while all have chosen. For `at_least` rounds, or all, bots choose for the silent."""
    twist = play.world.twists[twist_id]
    assert twist.contest
    contest, standoff = twist.contest, twist.contest.standoff
    while not standoff.over:
        unhurried = at_least is not None and standoff.played >= contest.standoff.played + at_least
        if unhurried and said.awaited(standoff):
            play.world.twists[twist.id] = replace(
                twist, contest=replace(contest, standoff=standoff)
            )
            return
        standoff = _play_one(play, twist, contest, standoff, said)
    _decide(play, twist, contest.states(*standoff.winners))


def _play_one(
    play: Play, twist: Twist, contest: Contest, standoff: Standoff, said: Choosing
) -> Standoff:
    label = f"standoff/{twist.id}/{contest.opened}/{standoff.played}"
    choices = {
        seat: said.made(standoff, seat) or bot_choice(standoff, seat, play.dice, f"{label}/{seat}")
        for seat in standoff.choosers
    }
    played = play_round(standoff, choices)
    play.announce(RoundPlayed(twist.id, twist.canton, played))
    for seat in (fact.seat for fact in played.facts if fact.cause == "out"):
        for legion in legions_of(play.world, contest.seats.get(seat, ())):
            men = min(THOUSAND, most_losses(legion))
            play.show([legion.state], SeatWentOut(legion.banner, twist.canton, men))
            bleed(play, legion, men, "standoff")
    return played.after


def legions_of(position: Position, contenders: tuple[Contender, ...]) -> list[Legion]:
    return [position.legions[x] for each in contenders if (x := each.legion) in position.legions]


def most_losses(legion: Legion) -> int:
    """A legion that is pinned elsewhere keeps a man to see that battle out."""
    return legion.men - legion.pinned


def _decide(play: Play, twist: Twist, winners: tuple[StateId, ...]) -> None:
    if winners:
        end_twist(play, twist, winners)
    else:
        play.world.twists[twist.id] = replace(twist, contest=None)
        play.announce(NeutralsHeld(twist.id, twist.title, twist.canton))


class PlayStandoff(Step, frozen=True):
    """Plays every round for which all have chosen."""

    canton: CantonId
    said: Choosing

    def run(self, play: Play) -> None:
        twist, contest = contest_for(play.world, self.canton)
        if contest.tabled:
            raise IllegalStepError("this twist is to be fought on the table")
        if awaited := self.said.awaited(contest.standoff):
            raise IllegalStepError(f"{play.world.states[awaited[0]].name} has made no legal choice")
        play_rounds(play, twist.id, self.said, at_least=0)


class SendToTable(Step, frozen=True):
    """Sending them again gives them more time."""

    canton: CantonId

    def run(self, play: Play) -> None:
        world = play.world
        twist, contest = contest_for(world, self.canton)
        if world.settings.battles != "tabletop":
            raise IllegalStepError("this campaign's battles are not fought on the table")
        world.twists[twist.id] = replace(twist, contest=replace(contest, tabled=world.turn))
        play.announce(SentToTable(twist.id, twist.title, twist.canton))


class ReportTwist(Step, frozen=True):
    """The result on the table. `winners` names seats; with none, the neutrals have held."""

    canton: CantonId
    winners: tuple[StateId, ...] = ()
    losses: dict[LegionId, Men] = {}

    def run(self, play: Play) -> None:
        world = play.world
        twist, contest = contest_for(world, self.canton)
        sides = {contest.states(s): legions_of(world, c) for s, c in contest.seats.items()}
        sides[()] = [world.legions[twist.id]]
        present = {legion.id: legion for side in sides.values() for legion in side}
        self._check(world, contest, present)
        lost = {states: sum(self.losses.get(x.id, 0) for x in sides[states]) for states in sides}
        play.announce(TwistFought(twist.id, twist.title, twist.canton, tuple(lost.items())))
        for states, men in lost.items():
            score_battle(play, twist.canton, states, lost=men, killed=sum(lost.values()) - men)
        for legion in present.values():
            bleed(play, legion, self.losses.get(legion.id, 0), "battle")
        _decide(play, twist, contest.states(*(s for s in contest.seats if s in self.winners)))

    def _check(
        self, position: Position, contest: Contest, present: Mapping[LegionId, Legion]
    ) -> None:
        if not contest.tabled:
            raise IllegalStepError("the contenders have not been sent to the table")
        for state in self.winners:
            if state not in contest.seats:
                raise IllegalStepError(f"{position.states[state].name} has no seat there")
        for legion, men in self.losses.items():
            if legion not in present:
                raise IllegalStepError(f"the legion {legion!r} is not present")
            if men > (most := most_losses(present[legion])):
                raise IllegalStepError(f"{present[legion].name} can lose {most} men, not {men}")

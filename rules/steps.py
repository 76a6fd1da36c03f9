"""A campaign is a journal of steps, and this takes one."""

from collections.abc import Container
from typing import TYPE_CHECKING

from msgspec import Struct

from rules import turn as turn
from rules.court.upkeep import take_note
from rules.dice import Dice
from rules.field.engagements import call_off_where_at_peace
from rules.field.prizes import end_spent_twists
from rules.fog import remember
from rules.kinds import union_of
from rules.politics.victory import check_victory
from rules.world.ids import LegionId, Noun, translate
from rules.world.play import Dispatch, Event, IllegalStepError, Play, Step
from rules.world.position import Position, World

# Raise it whenever the same step on the same world could come out differently.
RULES_VERSION = 4

if TYPE_CHECKING:
    AnyStep = Step
    AnyEvent = Event
else:
    AnyStep = union_of(Step)
    AnyEvent = union_of(Event)


def apply(world: World, step: Step, dice: Dice) -> tuple[World, list[Dispatch]]:
    """The next world and its events, each with its witnesses. `world` is left alone."""
    if world.outcome:
        raise IllegalStepError("the campaign is over")
    play = Play(world.copy(), dice)
    step.run(play)
    take_note(play)
    call_off_where_at_peace(play)
    settled_the_last = world.engagements and not play.world.engagements
    if settled_the_last and play.world.turn == world.turn and not play.world.outcome:
        # Open engagements had postponed the last closing's check.
        check_victory(play, world.turn - 1)
    end_spent_twists(play)
    remember(world, play.world, play.dispatches)
    return play.world, play.dispatches


def check_names(said: Struct, position: Position, legions: Container[LegionId] | None) -> None:
    """Refuses a step or order that names what the campaign never had.

    With `legions` None any legion passes, as a player must not learn which exist.
    """
    known: dict[Noun, Container[str] | None] = {
        "state": position.states,
        "canton": position.board.cantons,
        "command": position.all_commands(),
        "legion": legions,
        "entry": position.codex.entries if position.court else (),
    }

    def check(noun: Noun, name: str) -> str:
        if (names := known[noun]) is not None and name not in names:
            raise IllegalStepError(
                f"there is no {noun.replace('command', 'state or command')} {name!r}"
            )
        return name

    translate(said, check)

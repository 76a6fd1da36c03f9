"""The questions that wait for a state's reply, and how a closing answers them."""

from collections.abc import Container, Iterator, Mapping, Sequence

from rules.court.upkeep import take_note
from rules.kinds import REPLIES
from rules.world.ids import StateId
from rules.world.play import Play, Question, Reply
from rules.world.position import Position

Replies = Mapping[StateId, Sequence[Reply]]
Asked = Container[tuple[StateId, str]]

# Avatars and tribute come first, as other replies may draw on them.
KINDS = sorted(REPLIES.values(), key=lambda kind: not kind.early)


def _questions(kind: type[Reply], position: Position, state: StateId) -> Iterator[Question]:
    if (position.court or not kind.courtly) and not position.states[state].out:
        yield from kind.questions(position, state)


def questions(position: Position, state: StateId) -> list[Question]:
    """All that a state may answer this turn. Give it that state's own view."""
    if position.outcome:
        return []
    return [question for kind in KINDS for question in _questions(kind, position, state)]


def answer_to(question: Question, replies: Sequence[Reply]) -> Reply | None:
    """The last of the replies that is on its topic."""
    return next((reply for reply in reversed(replies) if reply.topic == question.topic), None)


def asked_of(position: Position, states: Sequence[StateId]) -> Asked:
    """Taken before a closing begins, so that no default answers what nobody has yet seen."""
    if not position.court:
        return ()
    return {(state, each.topic) for state in states for each in questions(position, state)}


def take_replies(play: Play, asked: Asked, replies: Replies) -> None:
    """The court's questions. A reply that is missing or flawed gives way to the default."""
    take_note(play)
    if not asked:
        return
    world = play.world
    for kind in KINDS:
        if not kind.courtly:
            continue
        for state in world.regent_order():
            for question in list(_questions(kind, world, state)):
                if (state, question.topic) in asked:
                    reply = answer_to(question, replies.get(state, ()))
                    if not reply or reply.flaw(world, state, question):
                        reply = question.default
                    reply.run(play, state)

"""Deciding proposals, the oldest first. One that is not accepted is refused."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from rules.politics.alliances import alliance_terms, form_alliance
from rules.politics.diplomacy import ProposalFailed, ProposalRefused
from rules.politics.peace import peace_terms, sign_peace
from rules.world.ids import StateId
from rules.world.play import Play, Problem, Question, Reply
from rules.world.position import Position
from rules.world.treaties import Proposal, ProposalKind

TERMS = {"peace": peace_terms, "alliance": alliance_terms}
CONCLUDE = {"peace": sign_peace, "alliance": form_alliance}


class Verdict(Reply, frozen=True, rename={"sender": "from"}):
    """An answer to all of a sender's proposals of one kind. `decide_proposals` weighs them."""

    courtly: ClassVar[bool] = False

    proposal: ProposalKind
    sender: StateId

    @property
    def topic(self) -> str:
        return f"{self.proposal}/{self.sender}"


class Accept(Verdict, frozen=True):
    @classmethod
    def questions(cls, position: Position, state: StateId) -> Iterator[Question]:
        for about, proposal in {(p.kind, p.sender): p for p in awaiting(position, state)}.items():
            options = cls(*about), Refuse(*about)
            yield Question(proposal.kind, proposal, options, options[1], position.turn)


class Refuse(Verdict, frozen=True):
    pass


def awaiting(position: Position, state: StateId) -> list[Proposal]:
    """The proposals that a state is asked to answer."""
    return [proposal for proposal in position.proposals if state in proposal.asked]


def has_lapsed(position: Position, proposal: Proposal) -> bool:
    if position.states[proposal.sender].out or position.states[proposal.target].out:
        return True
    return proposal != TERMS[proposal.kind](position, proposal.sender, proposal.target)


def decide_proposals(play: Play, replies: Mapping[StateId, Sequence[Reply]]) -> None:
    proposals, play.world.proposals = play.world.proposals, []
    for proposal in proposals:
        acceptance = Accept(proposal.kind, proposal.sender)
        if has_lapsed(play.world, proposal):
            play.announce(ProposalFailed(proposal, Problem("lapsed")))
        elif all(acceptance in replies.get(state, ()) for state in proposal.asked):
            CONCLUDE[proposal.kind](play, proposal)
        else:
            # Replies are secret, so nobody is named.
            play.announce(ProposalRefused(proposal))

from rules.politics.diplomacy import Embassy, Proposed
from rules.politics.ledger import Scored, cannot_pay, score
from rules.world.ids import StateId
from rules.world.pieces import Command
from rules.world.play import Event, Play, Problem
from rules.world.position import Position
from rules.world.treaties import Proposal

PEACE = 10


class PeaceSigned(Event, frozen=True):
    proposal: Proposal


def peace_terms(position: Position, sender: StateId, target: StateId) -> Proposal:
    """There is no separate peace: an offer covers every pair between the sides that has none."""
    ours, theirs = position.side(sender), position.side(target)
    pairs = tuple(
        (a, b) for a in ours for b in theirs if position.treaties.relation(a, b) != "peace"
    )
    parties = {state for pair in pairs for state in pair} - {sender}
    asked = tuple(state for state in position.states if state in parties)
    return Proposal("peace", sender, target, ours, theirs, asked, pairs)


def courted(offer: Proposal) -> list[StateId]:
    """The states of the other side that the offer is paid for, and that gain by signing."""
    return [state for state in offer.asked if state in offer.targets]


class OfferPeace(Embassy, frozen=True):
    def objection(self, position: Position, state: StateId) -> Problem | None:
        if position.treaties.in_feud(state, self.target):
            return Problem("blood_feud", lasting=True, state=self.target)
        offer = peace_terms(position, state, self.target)
        if not offer.pairs:
            return Problem("already_at_peace", state=self.target)
        return cannot_pay(position, state, PEACE * len(courted(offer)))

    def run(self, play: Play, command: Command) -> None:
        offer = peace_terms(play.world, command.state, self.target)
        play.world.proposals.append(offer)
        play.announce(Proposed(offer))
        price = PEACE * len(courted(offer))
        score(play, Scored(command.state, "political", -price, "offered_peace", self.target))


def sign_peace(play: Play, offer: Proposal) -> None:
    play.world.treaties = play.world.treaties.signing(offer.pairs, play.world.turn)
    play.announce(PeaceSigned(offer))
    for state in courted(offer):
        score(play, Scored(state, "political", PEACE, "accepted_peace", offer.sender))

"""Wars, peaces, alliances and betrayals."""

from collections.abc import Iterator

from campaign_site.gazette.stories import Claim, News, Story, claim
from rules.politics.alliances import AllianceJoined, AllianceLeft
from rules.politics.peace import PeaceSigned
from rules.politics.war import WarDeclared

TOLD = (WarDeclared, PeaceSigned, AllianceJoined, AllianceLeft)


def stories(news: News) -> Iterator[Story]:
    for event in news.events:
        match event:
            case WarDeclared():
                yield _war(news, event)
            case PeaceSigned(proposal=offer):
                signed = claim(
                    "peace", state=offer.sender, states=offer.senders, others=offer.targets
                )
                yield Story("treaties", 40 + 3 * len(offer.pairs), signed, [signed])
            case AllianceJoined():
                yield _alliance(news, event)
            case AllianceLeft():
                left = claim("walkout", state=event.state, others=event.members)
                yield Story("treaties", 46, left, [left])


def _war(news: News, war: WarDeclared) -> Story:
    state = war.state
    declared = claim("war", state=state, others=war.on)
    walked_out = news.annals.walked_out
    for other in war.on:
        since = walked_out.get(other, {}).get(state, 0)
        if since > walked_out.get(state, {}).get(other, 0):
            reprisal = claim("reprisal", state=state, other=other, since=since)
            return Story("treaties", 58, reprisal, [declared, reprisal, _stakes(news, war)])
    if friends := tuple(other for other in war.on if news.were_allies(state, other)):
        left = {walked_out.get(state, {}).get(other, 0) for other in friends}
        since = left.pop() if len(left) == 1 else 0
        betrayal = claim("betrayal", state=state, others=friends, since=since)
        return Story("treaties", 64, betrayal, [declared, betrayal, _stakes(news, war)])
    claims = [declared, *_broken(news, war), _stakes(news, war)]
    return Story("treaties", 34 + 4 * len(war.on), declared, claims)


def _stakes(news: News, war: WarDeclared) -> Claim:
    ours, theirs = (len(news.before.strongholds_of(*x)) for x in ((war.state,), war.on))
    return claim("stakes", state=war.state, others=war.on, ours=ours, theirs=theirs)


def _broken(news: News, war: WarDeclared) -> list[Claim]:
    signed = news.before.treaties.signed.get(war.state, {})
    peaces = (other for other in war.on if other in signed)
    return [claim("broken_peace", state=war.state, other=x, since=signed[x]) for x in peaces][:1]


def _alliance(news: News, joined: AllianceJoined) -> Story:
    state, signed = joined.state, news.before.treaties.signed.get(joined.state, {})
    claims = [claim("alliance", state=state, others=joined.members)]
    if friends := tuple(x for x in joined.members if news.annals.were_allies(state, x)):
        claims.append(claim("reconciled", state=state, others=friends))
    elif other := next((x for x in joined.members if x in signed), None):
        claims.append(claim("peace_ripened", state=state, other=other, since=signed[other]))
    return Story("treaties", 40 + 3 * len(joined.members), claims[0], claims)

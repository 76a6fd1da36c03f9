"""Quarrels and vendettas."""

from collections.abc import Iterator

from campaign_site.gazette.stories import News, Story, claim
from rules.court.quarrels import QuarrelAnswered
from rules.court.vendettas import VendettaClaimed, VendettaEnded

TOLD = (QuarrelAnswered, VendettaClaimed, VendettaEnded)


def stories(news: News) -> Iterator[Story]:
    for event in news.events:
        match event:
            case QuarrelAnswered(quarrel=quarrel):
                told = claim(f"{quarrel.kind}_{'defied' if quarrel.defied else 'borne'}", event)
                yield Story("treaties", 12 + 6 * quarrel.defied, told, [told])
            case VendettaClaimed(vendetta=vendetta):
                claims = [claim("challenge" if vendetta.single_combat else "vendetta", event)]
                if earlier := news.annals.vendettas.get(vendetta.claimant, {}).get(vendetta.rival):
                    claims.append(claim("old_grudge", event, times=earlier + 1))
                yield Story("treaties", 26 + min(12, vendetta.wager), claims[0], claims)
            case VendettaEnded():
                yield _ended(event)


def _ended(event: VendettaEnded) -> Story:
    vendetta = event.vendetta
    if not event.winner:
        told = claim("vendetta_void", event)
        return Story("treaties", 8, told, [told])
    won = event.winner == vendetta.claimant
    key = "single_combat" if vendetta.single_combat else "vendetta_won" if won else "vendetta_lost"
    told = claim(key, event, other=vendetta.rival if won else vendetta.claimant)
    weight = 26 + min(15, vendetta.wager) + 8 * won + 10 * vendetta.single_combat
    return Story("treaties", weight, told, [told])

"""The ways from one page of a campaign to the others."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from campaign_site.journal.visits import Visit

# Always in the bar; in the bar on a desktop and on the More page; on the More page alone.
Rank = Literal["main", "wide", "listed"]


class Tab(NamedTuple):
    label: str
    icon: str
    url: str
    # The pages, or else the whole apps, that it stands for.
    covers: tuple[str, ...]
    rank: Rank = "wide"
    unread: int | None = None


def _main(visit: Visit) -> Iterator[Tab]:
    link = visit.url
    yield Tab(
        "Map", "map", link("play:game"), ("play:game", "play:choose", "play:forecast"), "main"
    )
    if visit.view.court and not visit.campaign.is_gathering:
        yield Tab("Court", "flame", link("court:hall"), ("court", "duels"), "main")
    # On a phone, an umpire's console takes its place.
    rank: Rank = "wide" if visit.is_judge else "main"
    yield Tab("Diplomacy", "treaty", link("play:diplomacy"), ("play:diplomacy",), rank)
    yield Tab("Report", "report", link("play:report"), ("play:report",), "main")
    yield Tab("Boards", "podium", link("play:boards"), ("play:boards",), "main")


def _news(visit: Visit) -> Iterator[Tab]:
    campaign, link = visit.campaign, visit.url
    yield Tab("Gazette", "report", link("gazette:issue"), ("gazette",))
    if campaign.is_over:
        yield Tab("Chronicle", "glory", link("chronicle:read"), ("chronicle",))
    if visit.is_spectator:
        yield Tab("Rulings", "glory", link("umpire:log"), ("umpire",))
        if campaign.has_messages:
            yield Tab("Messages", "letter", link("press:conversation", "public"), ("press",))
    elif campaign.has_messages:
        url = visit.own_url("press:channels")
        yield Tab("Messages", "letter", url, ("press",), unread=visit.unread_count)
    elif not campaign.is_gathering:
        yield Tab("Notes", "letter", visit.own_url("press:notes"), ("press",))


def _affairs(visit: Visit, app: str) -> Iterator[Tab]:
    campaign, view, link = visit.campaign, visit.view, visit.url
    yield Tab("Battles", "battle", link("tabletop:battles"), ("tabletop",))
    if visit.is_spectator:
        return
    if view.zone_engagements or view.twists or app == "encounters":
        yield Tab("Encounters", "sun", link("encounters:list"), ("encounters",))
    if campaign.is_running and not campaign.solo:
        yield Tab("Clock", "sun", link("cover:clock"), ("cover",), "listed")
    if not campaign.solo and not campaign.is_gathering:
        rank: Rank = "main" if visit.is_judge else "wide"
        yield Tab("Umpire", "glory", visit.own_url("umpire:console"), ("umpire",), rank)
        if visit.seat:
            printed = ("umpire:print", "umpire:summary")
            yield Tab("Print", "report", link("umpire:print"), printed, "listed")


def tabs_of(visit: Visit, app: str) -> tuple[Tab, ...]:
    return (
        *_main(visit),
        *_news(visit),
        *_affairs(visit, app),
        Tab("Rules", "book", visit.url("rulebook:campaign"), ("rulebook",)),
        Tab("More", "orders", visit.url("play:about"), ("play:about",), "main"),
    )

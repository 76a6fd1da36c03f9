"""One issue's front page. It is the same for every reader."""

from functools import cached_property
from typing import NamedTuple

from django.http import Http404
from django.urls import reverse

from campaign_site.cantons.liveries import Livery
from campaign_site.gazette.desks import TOLD, stories_in
from campaign_site.gazette.dispatches import printed
from campaign_site.gazette.models import Communique
from campaign_site.gazette.recalling import annals_after
from campaign_site.gazette.sketches import Sketcher
from campaign_site.gazette.stories import Desk, News, Story, claim
from campaign_site.gazette.voices import Article, Voice, phrases
from campaign_site.journal.sitting import Sitting
from campaign_site.prepared import Blank, Prepared
from campaign_site.reports.turns import steps_of
from campaign_site.reports.wording import Teller
from campaign_site.rulings.models import Ruling
from rules.field.battles import BattleFought
from rules.field.ground import CantonTaken, Withdrew
from rules.field.marching import Marched, MarchHalted
from rules.field.supply import Recovered
from rules.fog import view
from rules.politics.victory import places
from rules.world.pieces import BOARDS, BoardName
from rules.world.play import witnessed
from rules.world.position import View

# With no fog these are public, and still no news.
ROUTINE = (CantonTaken, Marched, MarchHalted, Recovered, Withdrew)
ILLUSTRATED = 4
LEAD_PIXELS, COLUMN_PIXELS = 680, 330

_announced = Prepared(
    Ruling.public_news()
    .filter(campaign=Blank(), turn=Blank(1))
    .order_by("pk")
    .values_list("reason", flat=True)
)


class Mover(NamedTuple):
    livery: Livery
    place: int
    climbed: int
    points: int
    gained: int


def latest_issue(sitting: Sitting) -> int:
    """A campaign that ends between closings gets a last issue all the same."""
    return sitting.turn.head.turn if sitting.campaign.is_over else sitting.turn.number - 1


def news_of(sitting: Sitting, number: int) -> News:
    closing, steps = steps_of(sitting, number)
    if not steps:
        raise Http404
    latest = sitting.world if steps[-1] == sitting.turn.head else sitting.world_after(steps[-1])
    return News(
        view(sitting.world_after(closing), None),
        view(latest, None),
        witnessed((each for step in steps for each in step.dispatches), None),
        annals_after(sitting, closing),
    )


class Issue:
    def __init__(self, sitting: Sitting, number: int) -> None:
        self.sitting, self.number = sitting, number
        self.news = news = news_of(sitting, number)
        self.teller = Teller(sitting.campaign.words, news.before, news.after)
        self.voice = Voice(sitting.campaign, self.teller, number)
        quiet = claim("quiet")
        lead, *self._others = stories_in(news) or [Story("realm", 0, quiet, [quiet])]
        self.lead = self.voice.article(lead)
        terrain = reverse("play:terrain", args=[sitting.campaign.slug])
        self._sketcher = Sketcher(sitting.chart.plate, sitting.liveries, terrain)

    def _filed(self, desk: Desk) -> list[Story]:
        return [story for story in self._others if story.desk == desk]

    def _sketch(self, story: Story, pixels: int) -> str:
        after = self.news.after
        holders = {c: owner for c, owner in after.owners.items() if c in after.board.strongholds}
        if story.canton:
            return self._sketcher.around(story.canton, holders, pixels)
        label = f"Who holds the {self.teller.words['strongholds']} after turn {self.number}"
        return self._sketcher.whole(holders, pixels, label)

    @cached_property
    def labels(self) -> dict[str, str]:
        keys = (key for section, key in phrases("classic") if section == "label")
        return {key: self.voice.say(claim(key), "label") for key in keys}

    @property
    def lead_map(self) -> str:
        return self._sketch(self.lead.story, LEAD_PIXELS)

    @property
    def toll(self) -> str:
        dead = [sum(e.losses) for e in self.news.events if isinstance(e, BattleFought)]
        return self.voice.say(claim("toll", battles=len(dead), dead=sum(dead))) if dead else ""

    @cached_property
    def reports(self) -> list[tuple[Article, str]]:
        stories = self._filed("field")[:ILLUSTRATED]
        return [(self.voice.article(each), self._sketch(each, COLUMN_PIXELS)) for each in stories]

    @cached_property
    def lesser_reports(self) -> list[Article]:
        return [self.voice.article(story) for story in self._filed("field")[ILLUSTRATED:]]

    @cached_property
    def columns(self) -> dict[str, list[Article]]:
        desks: tuple[Desk, ...] = ("realm", "treaties", "boards")
        return {desk: list(map(self.voice.article, self._filed(desk))) for desk in desks}

    @property
    def movers(self) -> list[tuple[BoardName, list[Mover]]]:
        return [(board, self._movers(board)) for board in BOARDS]

    def _movers(self, board: BoardName) -> list[Mover]:
        def scores(seen: View) -> dict[str, int]:
            return {state.id: state.points(board) for state in seen.rivals()}

        was, now, liveries = (
            scores(self.news.before),
            scores(self.news.after),
            self.sitting.liveries,
        )
        stood = places(was)
        return [
            Mover(liveries[state], place, stood[state] - place, now[state], now[state] - was[state])
            for state, place in places(now).items()
        ]

    @cached_property
    def briefs(self) -> list[str]:
        """Events with no story keep their plain sentences."""
        return self.teller.sentences(
            e for e in self.news.events if not isinstance(e, (TOLD, ROUTINE))
        )

    @cached_property
    def announcements(self) -> list[str]:
        return _announced(self.sitting.campaign.pk, self.number)

    @cached_property
    def dispatches(self) -> list[Communique]:
        return printed(self.sitting, self.number)

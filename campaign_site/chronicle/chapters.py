"""The story, in chapters that each have a turning point."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from campaign_site.chronicle.hindsight import is_capture, leads_for_good, retold, turns_held
from campaign_site.chronicle.history import History, Passage
from campaign_site.chronicle.surveys import fighting, ground, reckoning, standing
from campaign_site.gazette.desks.boards import DECISIVE
from campaign_site.gazette.sketches import Sketcher
from campaign_site.gazette.stories import Story, claim
from campaign_site.gazette.voices import Voice
from rules.court.events import EventPlayed
from rules.court.quarrels import QuarrelAnswered
from rules.court.vendettas import VendettaClaimed
from rules.field.battles import BattleFought
from rules.field.engagements import EngagementOpened
from rules.politics.victory import would_win
from rules.world.ids import CantonId, StateId

MOST_CHAPTERS = 12
# The most that one chapter tells from each desk.
QUOTAS = {"field": 2, "treaties": 3, "realm": 3, "boards": 2}
# Told only where a chapter has nothing better: what they led to has a story of its own.
PRELUDES = (EngagementOpened, EventPlayed, QuarrelAnswered, VendettaClaimed)
SLIGHT = 1
FEWEST_SCENES = 2
PIXELS = 660


class Episode(NamedTuple):
    passage: Passage
    story: Story
    # Its weight, knowing what followed.
    moment: int


class Scene(NamedTuple):
    turn: int
    text: str
    # Only a turning point has these.
    headline: str = ""
    sketch: str = ""


class Chapter(NamedTuple):
    title: str
    first: int
    last: int
    survey: str
    scenes: list[Scene]
    standing: str


def _episodes(history: History, passages: list[Passage]) -> list[Episode]:
    found = (Episode(p, s, _moment(history, p.turn, s)) for p in passages for s in p.stories)
    return sorted((each for each in found if each.moment), key=lambda each: -each.moment)


def _moment(history: History, turn: int, story: Story) -> int:
    facts, winner = story.headline.facts, history.winner
    if story.desk == "boards":
        lasting = leads_for_good(history, turn, story) and turn > 1
        needed = facts["state"] == winner != would_win(history.passages[turn - 1].world)
        return story.weight + (45 if needed else 0) if lasting else 0
    if isinstance(story.headline.event, PRELUDES):
        return SLIGHT
    if is_capture(story):
        held = turns_held(history, facts["canton"], facts["state"], turn)
        lasting_gain: int = facts["value"] * min(held - 1, 6) * (2 if "other" in facts else 1)
        heart = _is_heart(history, facts["canton"], facts.get("other")) and held > 0
        bonus = (8 if facts["state"] == winner else 0) + (25 if heart else 0)
        return story.weight * 2 // 3 + lasting_gain + bonus
    return story.weight + 25 * (story.headline.key in ("betrayal", "state_out"))


def _is_heart(history: History, canton: CantonId, state: StateId | None) -> bool:
    """Whether it is as rich as any stronghold that the state began with, and one of them."""
    opening = history.passages[0].world
    home = {c: opening.board[c].value for c in opening.strongholds_of(state)} if state else {}
    return canton in home and home[canton] == max(home.values())


def spans(turns: int) -> list[tuple[int, int]]:
    count = max(1, min(MOST_CHAPTERS, round(sqrt(turns) * 1.1), turns // 2))
    ends = (turns * number // count for number in range(count + 1))
    return [(before + 1, last) for before, last in pairwise(ends)]


class Narrator:
    def __init__(self, history: History, voice: Voice, sketcher: Sketcher) -> None:
        self.history, self.voice, self.sketcher = history, voice, sketcher
        self._turned_on: set[object] = set()

    def chapters(self) -> list[Chapter]:
        return [self._chapter(first, last) for first, last in spans(self.history.turns)]

    def _chapter(self, first: int, last: int) -> Chapter:
        history, voice = self.history, self.voice
        episodes = list(_choose(_episodes(history, history.passages[first : last + 1])))
        pivot = self._pivot(episodes)
        episodes += _bloodiest(history, first, last, episodes)
        # Within a turn, treaties come before the battles that they cause, and the end comes last.
        order = ("treaties", "field", "boards", "realm")
        episodes.sort(key=lambda e: (e.passage.turn, order.index(e.story.desk), e.moment))
        title = pivot.story.headline if pivot else claim("quiet")
        world = history.passages[last].world
        return Chapter(
            voice.say(title, "title" if voice.knows(title, "title") else "headline"),
            first,
            last,
            voice.paragraph([fighting(history, first, last), *ground(history, first, last)]),
            [self._scene(each, turning=each is pivot) for each in episodes],
            voice.paragraph(
                list(reckoning(history) if world.outcome else standing(history, world))
            ),
        )

    def _pivot(self, episodes: list[Episode]) -> Episode | None:
        """The greatest of them, unless an earlier chapter turned on the same place or thing."""
        candidates = [each for each in episodes if each.story.weight < DECISIVE] or episodes
        fresh = (each for each in candidates if _subject(each.story) not in self._turned_on)
        pivot = next(fresh, candidates[0] if candidates else None)
        if pivot:
            self._turned_on.add(_subject(pivot.story))
        return pivot

    def _scene(self, episode: Episode, *, turning: bool) -> Scene:
        passage, story, _ = episode
        text = self.voice.paragraph(retold(self.history, passage, story))
        if not turning:
            return Scene(passage.turn, text)
        owners = passage.world.owners
        if story.canton:
            sketch = self.sketcher.around(story.canton, owners, PIXELS)
        else:
            sketch = self.sketcher.whole(owners, PIXELS, f"The map after turn {passage.turn}")
        return Scene(passage.turn, text, self.voice.say(story.headline, "headline"), sketch)


def _subject(story: Story) -> object:
    return story.canton or story.headline.key


def _choose(episodes: list[Episode]) -> Iterator[Episode]:
    told: Counter[str] = Counter()
    places = set()
    for episode in episodes:
        if episode.moment == SLIGHT and told.total() >= FEWEST_SCENES:
            return
        desk, canton = episode.story.desk, episode.story.canton
        if told[desk] < QUOTAS[desk] and not (canton and (desk, canton) in places):
            told[desk] += 1
            places.add((desk, canton))
            yield episode


def _bloodiest(history: History, first: int, last: int, told: list[Episode]) -> list[Episode]:
    """The chapter's worst battle, unless its place and turn have a story already."""
    battles = history.of(BattleFought, first, last)
    if not (worst := max(battles, key=lambda each: sum(each[1].losses), default=None)):
        return []
    turn, battle = worst
    if any((each.passage.turn, each.story.canton) == (turn, battle.canton) for each in told):
        return []
    headline = claim("worst_battle", canton=battle.canton)
    return [Episode(history.passages[turn], Story("field", 0, headline, [], battle.canton), 0)]

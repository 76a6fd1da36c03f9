"""What a chronicler can add to the day's story: who was there, and how it turned out."""

from collections.abc import Iterator

from campaign_site.chronicle.exploits import assault, exploit
from campaign_site.chronicle.history import History, Passage
from campaign_site.chronicle.intrigues import behind_a_vendetta
from campaign_site.gazette.stories import Claim, Story, claim
from rules.court.vendettas import VendettaEnded
from rules.field.battles import BattleFought
from rules.field.ground import CantonTaken
from rules.world.ids import CantonId, StateId

# What the gazette said at the time, and is still worth saying.
REMARKS = ("first_battle", "first_fall", "changes_hands", "fought_over", "former_allies")


def retold(history: History, passage: Passage, story: Story) -> list[Claim]:
    claims = [each for each in story.claims if each.key != "stakes"]
    if battle := _deciding(passage, story):
        claims = list(exploit(passage.events, battle))
        if story.headline.key == "worst_battle":
            claims.append(story.headline)
        elif story.headline.key == "retaken":
            claims.append(Claim("regained", story.headline.facts))
        claims += [each for each in story.claims if each.key in REMARKS][: 2 - len(claims) // 3]
    if isinstance(ended := story.headline.event, VendettaEnded):
        claims += behind_a_vendetta(history, passage, ended)
    return claims + list(_sequel(history, passage.turn, story))


def _deciding(passage: Passage, story: Story) -> BattleFought | None:
    """The battle that took the story's stronghold, or where none was taken its bloodiest."""
    if story.desk != "field" or story.headline.event:
        return None
    battles = [battle for battle in passage.of(BattleFought) if battle.canton == story.canton]
    if not is_capture(story):
        return max(battles, key=lambda battle: sum(battle.losses))
    last = [each for each in passage.of(CantonTaken) if each.canton == story.canton][-1]
    return next((each for each in battles if assault(passage.events, each)[-1] is last), None)


def is_capture(story: Story) -> bool:
    return "value" in story.headline.facts


def tenure(history: History, canton: CantonId, state: StateId, turn: int) -> Iterator[Claim]:
    lost = history.lost_in(canton, state, turn)
    if lost is None and turn < history.turns:
        yield claim("kept", canton=canton, state=state)
    elif lost and lost > turn:
        yield claim("kept_until", canton=canton, state=state, until=lost, turns=lost - turn)


def turns_held(history: History, canton: CantonId, state: StateId, turn: int) -> int:
    """How many upkeeps the place paid for."""
    return (history.lost_in(canton, state, turn) or history.turns + 1) - turn


def leads_for_good(history: History, turn: int, story: Story) -> bool:
    told = story.claims[0]
    final = history.annals.leaders.get(told.facts.get("board", ""))
    return told.key == "new_leader" and final == (told.facts["state"], turn)


def _sequel(history: History, turn: int, story: Story) -> Iterator[Claim]:
    key, facts, _ = next(iter(story.claims), story.headline)
    if is_capture(story):
        taken = story.headline.facts
        yield from tenure(history, taken["canton"], taken["state"], turn)
    elif turn == history.turns:
        return
    elif key == "war":
        yield war_dead(history, turn, facts["state"], facts["others"])
    elif key == "alliance":
        yield alliance_term(history, turn, facts["state"], facts["others"])
    elif key == "new_leader" and leads_for_good(history, turn, story):
        yield claim("never_headed", state=facts["state"])


def war_dead(history: History, turn: int, state: StateId, others: tuple[StateId, ...]) -> Claim:
    def between(ours: tuple[StateId, ...], theirs: tuple[StateId, ...]) -> bool:
        return state in ours and not set(others).isdisjoint(theirs)

    dead = [
        sum(battle.losses)
        for _, battle in history.of(BattleFought, turn)
        if between(battle.attackers, battle.defenders)
        or between(battle.defenders, battle.attackers)
    ]
    return claim("war_dead" if dead else "paper_war", battles=len(dead), dead=sum(dead))


def alliance_term(
    history: History, turn: int, state: StateId, others: tuple[StateId, ...]
) -> Claim:
    for passage in history.passages[turn:]:
        if not set(others) <= set(passage.world.side(state)):
            return claim("alliance_until", until=passage.turn)
    return claim("alliance_lasted")

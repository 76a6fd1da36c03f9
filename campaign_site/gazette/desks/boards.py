"""New leaders, comebacks, and the end."""

from collections.abc import Iterator

from campaign_site.gazette.stories import Claim, News, Story, claim
from rules.politics.ledger import Scored
from rules.politics.victory import CampaignEnded, alone_ahead, clear_leader, would_win
from rules.world.ids import StateId
from rules.world.pieces import BOARDS, BoardName
from rules.world.position import Position, View

TOLD = (CampaignEnded,)
LONG_LEAD = 3
EXPLAINED = ("enemy_killed", "deed", "income")
DECISIVE = 1_000


def stories(news: News) -> Iterator[Story]:
    # A lead matters more as the last turn nears.
    urgency = min(20, 20 * news.turn // news.after.settings.last_turn)
    for board in BOARDS:
        if claims := list(_overtaking(news, board)):
            comeback = claims[-1].key == "comeback"
            weight = 10 + urgency + 8 * (len(claims) - 1) + 12 * comeback
            told = [claims[0], *_best_gain(news, claims[0].facts["state"], board), *claims[1:]]
            yield Story("boards", weight, claims[-1] if comeback else claims[0], told)
    was, now = would_win(news.before), would_win(news.after)
    if news.after.outcome:
        yield _end(news.after, news.after.outcome.winner)
    elif now and now != was:
        poised = claim("poised", state=now, boards=boards_led(news.after, now))
        yield Story("boards", 18 + 2 * urgency, poised, [poised])
    elif was and not now:
        checked = claim("checked", state=was)
        yield Story("boards", 14 + 2 * urgency, checked, [checked])


def boards_led(position: Position, state: StateId) -> list[BoardName]:
    return [board for board in BOARDS if clear_leader(position, board) == state]


def _overtaking(news: News, board: BoardName) -> Iterator[Claim]:
    scores = {state.id: state.points(board) for state in news.after.rivals()}
    leader = alone_ahead(scores)
    former, since = news.annals.leaders.get(board, (None, 0))
    if not leader or leader == former or len(scores) == 1:
        return
    points = scores.pop(leader)
    facts = {"state": leader, "board": board}
    yield claim("new_leader", points=points, margin=points - max(scores.values()), **facts)
    if former and news.turn - since >= LONG_LEAD:
        yield claim("long_lead", other=former, since=since, board=board)
    # Someone has to be last in the first turns, and it means little.
    if (last := news.annals.last_placed.get(board, {}).get(leader, 0)) > max(1, news.turn // 4):
        yield claim("comeback", since=last, **facts)


def _best_gain(news: News, state: StateId, board: BoardName) -> Iterator[Claim]:
    entries = (e for e in news.events if isinstance(e, Scored))
    ours = (e for e in entries if (e.state, e.board) == (state, board) and e.points > 0)
    best = max(ours, key=lambda entry: entry.points, default=None)
    if best and best.cause in EXPLAINED:
        yield claim(f"gain_by_{best.cause}", points=best.points, cantons=best.cantons)


def _end(view: View, winner: StateId | None) -> Story:
    assert view.outcome
    if not winner:
        first = [state for state, rank in view.outcome.ranks.items() if rank == 1]
        ending = claim("drawn", states=first)
    elif len(view.rivals()) == 1:
        ending = claim("last_rival", state=winner)
    else:
        ending = claim("victory", state=winner, boards=boards_led(view, winner))
    return Story("realm", DECISIVE, ending, [ending])

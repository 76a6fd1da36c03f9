"""What opens and closes a chapter: the shape of the war, and the state of the race."""

from collections import Counter
from collections.abc import Iterator

from campaign_site.chronicle.history import History
from campaign_site.gazette.desks.boards import boards_led
from campaign_site.gazette.stories import Claim, claim
from rules.field.battles import BattleFought
from rules.politics.victory import alone_ahead, ranks, would_win
from rules.world.ids import StateId
from rules.world.pieces import BOARDS, BoardName
from rules.world.position import World

NAMED_PLACES = 3


def fighting(history: History, first: int, last: int) -> Claim:
    """The two who bled each other most, and where."""
    battles = [battle for _, battle in history.of(BattleFought, first, last)]
    fronts: dict[tuple[StateId, ...], list[BattleFought]] = {}
    for battle in battles:
        if battle.attackers and battle.defenders:
            pair = sorted((battle.attackers[0], battle.defenders[0]))
            fronts.setdefault(tuple(pair), []).append(battle)
    if not fronts:
        return claim("no_war_yet" if battles else "no_fighting", battles=len(battles))
    (state, other), front = max(fronts.items(), key=lambda item: _dead(item[1]))
    places = Counter(battle.canton for battle in front).most_common(NAMED_PLACES)
    return claim(
        "main_front" if len(fronts) > 1 else "only_front",
        state=state,
        other=other,
        battles=len(front),
        dead=_dead(front),
        cantons=[canton for canton, _ in places],
        elsewhere=len({battle.canton for battle in front}) > NAMED_PLACES,
    )


def _dead(battles: list[BattleFought]) -> int:
    return sum(sum(battle.losses) for battle in battles)


def ground(history: History, first: int, last: int) -> Iterator[Claim]:
    """Whose strongholds grew most in worth, and whose shrank most."""
    before, after = history.passages[first - 1].world, history.passages[last].world
    worth = after.board.strongholds
    held = {s: (set(before.strongholds_of(s)), set(after.strongholds_of(s))) for s in after.states}
    gains = {
        state: sum(worth[c] for c in now) - sum(worth[c] for c in was)
        for state, (was, now) in held.items()
    }
    for key, sign in (("gained_ground", 1), ("lost_ground", -1)):
        state = alone_ahead({each: sign * gain for each, gain in gains.items()})
        if state and sign * gains[state] > 0:
            was, now = held[state][::sign]
            moved = sorted(after.board.in_map_order(now - was), key=lambda c: -worth[c])
            more = max(0, len(moved) - NAMED_PLACES)
            yield claim(key, state=state, cantons=moved[:NAMED_PLACES], more=more)


def _race(world: World, board: BoardName) -> tuple[StateId, StateId, int]:
    """The first and the second on a board, and the gap between them."""
    first, second, *_ = sorted(world.rivals(), key=lambda state: -state.points(board))
    return first.id, second.id, first.points(board) - second.points(board)


def standing(history: History, world: World) -> Iterator[Claim]:
    ranked = ranks(world)
    if leader := would_win(world):
        led = boards_led(world, leader)
        closest = min(led, key=lambda board: _race(world, board)[2])
        _, other, margin = _race(world, closest)
        yield claim("would_win", state=leader, boards=led)
        yield claim("pursuit", other=other, margin=margin, board=closest)
    elif len(first := [state for state in ranked if ranked[state] == 1]) < len(ranked):
        yield claim("nobody_would_win", states=first)
    else:
        yield claim("all_level")
    if history.winner and history.winner != leader and ranked[history.winner] > 1:
        yield claim("in_waiting", state=history.winner, place=ranked[history.winner])


def reckoning(history: History) -> Iterator[Claim]:
    for board in BOARDS if len(history.end.rivals()) > 1 else ():
        state, other, margin = _race(history.end, board)
        if not margin:
            yield claim("board_tied", board=board)
            continue
        since = history.annals.leaders[board][1]
        facts = {"state": state, "other": other, "margin": margin, "since": since}
        yield claim("board_won", board=board, at_the_last=since == history.turns, **facts)
    if (winner := history.winner) and (half := history.turns // 2):
        place = ranks(history.passages[half].world)[winner]
        yield claim("at_half_time", state=winner, turn=half, place=place)

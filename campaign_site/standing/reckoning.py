"""Results, ratings and honours, written in the transaction that ends a campaign."""

from datetime import datetime

from django.db.models import Min

from campaign_site.journal.sitting import Sitting
from campaign_site.standing.models import Result, Standing
from campaign_site.standing.ratings import Opponent, Skill, skill_after
from campaign_site.states.models import Tenure
from rules.politics.victory import alone_ahead, places
from rules.world.ids import StateId
from rules.world.pieces import BOARDS, BoardName, Outcome
from rules.world.position import World

# The share of a campaign's turns that a substitute must keep to have any credit for it.
SUBSTITUTES_SHARE = 1 / 4


def reckon(sitting: Sitting) -> None:
    campaign, world = sitting.campaign, sitting.world
    if campaign.solo or not (outcome := world.outcome):
        return
    # The open turn does not point at the last step yet.
    last = sitting.live_steps.only("turn").latest("number")
    placed = final_places(world, outcome)
    first_closing = campaign.turns.aggregate(first=Min("closed"))["first"]
    by_state: dict[StateId, list[Result]] = {}
    for tenure in campaign.tenures.select_related("seat__state"):
        state = world.states[tenure.seat.state.key]
        result = Result(
            campaign=campaign,
            player_id=tenure.player_id,
            seat=str(tenure.seat),
            part=_part(tenure, state.resigned, first_closing, last.turn),
            place=placed[state.id],
            states=len(placed),
        )
        result.won = result.may_gain and state.id == outcome.winner
        by_state.setdefault(state.id, []).append(result)
    _rate(world, by_state)
    Result.objects.bulk_create(result for results in by_state.values() for result in results)


def final_places(world: World, outcome: Outcome) -> dict[StateId, int]:
    """The rivals as they ranked, then all who are out, then all who resigned."""
    beaten = len(world.states) + 1
    return places(
        {key: -outcome.ranks.get(key, beaten + s.resigned) for key, s in world.states.items()}
    )


def honoured(world: World, board: BoardName) -> StateId | None:
    """The rival who is first on a board, alone and with points to show."""
    leader = alone_ahead({state.id: state.points(board) for state in world.rivals()})
    return leader if leader and world.states[leader].points(board) > 0 else None


def _part(tenure: Tenure, resigned: bool, first_closing: datetime | None, turns: int) -> str:
    stayed = tenure.seat.player_id == tenure.player_id
    present = tenure.kept > tenure.missed
    if first_closing and tenure.began > first_closing:
        earned = stayed and present and not resigned and tenure.kept >= turns * SUBSTITUTES_SHARE
        return Result.Part.SUBSTITUTE if earned else Result.Part.STAND_IN
    if not stayed:
        return Result.Part.LEFT
    if resigned:
        return Result.Part.RESIGNED
    return Result.Part.WHOLE if present or not tenure.missed else Result.Part.ABSENT


def _rate(world: World, by_state: dict[StateId, list[Result]]) -> None:
    """Players are ranked among themselves: beating bots earns nothing."""
    sides = {
        state: counted
        for state, results in by_state.items()
        if (counted := [each for each in results if each.may_gain or each.may_lose])
    }
    if len(sides) < 2:
        return
    standings = _locked_standings(sorted(r.player_id for side in sides.values() for r in side))
    before = {player: Skill(each.mu, each.sigma) for player, each in standings.items()}
    field = {
        state: Opponent(side[0].place, [before[result.player_id] for result in side])
        for state, side in sides.items()
    }
    for state, side in sides.items():
        opponents = [opponent for key, opponent in field.items() if key != state]
        honours = [board for board in BOARDS if honoured(world, board) == state]
        for result in side:
            result.honours = honours if result.may_gain else []
            after = skill_after(before[result.player_id], result.place, opponents)
            _credit(standings[result.player_id], result, after)
    totals = ["mu", "sigma", "rating", "campaigns", "wins", *BOARDS]
    Standing.objects.bulk_update(standings.values(), totals)


def _locked_standings(players: list[int]) -> dict[int, Standing]:
    """Always in one order, since two campaigns that share players may end at once."""
    new = Skill()
    Standing.objects.bulk_create(
        (Standing(player_id=pk, mu=new.mu, sigma=new.sigma, rating=new.rating) for pk in players),
        ignore_conflicts=True,
    )
    held = Standing.objects.select_for_update().filter(pk__in=players).order_by("pk")
    return {standing.pk: standing for standing in held}


def _credit(standing: Standing, result: Result, after: Skill) -> None:
    change = after.rating - standing.rating
    counts = result.may_gain if change > 0 else result.may_lose
    result.change = change if counts else 0
    if counts:
        standing.mu, standing.sigma, standing.rating = after.mu, after.sigma, after.rating
    standing.campaigns += 1
    standing.wins += result.won
    for board in result.honours:
        setattr(standing, board, getattr(standing, board) + 1)

from django import template
from django.db.models import Q

from campaign_site.arena.games import CONTESTS, AnyContest
from campaign_site.arena.models import Company, Game
from campaign_site.players.models import Player

register = template.Library()

MOST_LISTED = 30


@register.simple_tag
def contests() -> list[type[AnyContest]]:
    return sorted(CONTESTS.values(), key=lambda contest: contest.rank)


@register.inclusion_tag("arena/open_games.html")
def open_games(user: object) -> dict[str, object]:
    """Those that go on or have a result not yet seen, with friends' games that wait first."""
    if not isinstance(user, Player):
        return {}
    chairs = (
        user.chairs.filter(Q(wanted=True) | ~Q(game__status=Game.Status.OVER))
        .select_related("game")
        .defer("game__rounds", "game__sealed", "game__setup")
        .prefetch_related("game__chairs__player")
        .alias(alone=Q(game__company=Company.BOTS))
        .order_by("alone", "-wanted", "-game__since")
    )
    rows = [
        {
            "chair": chair,
            "title": CONTESTS[chair.game.kind].title,
            "rivals": [other.player for other in chair.game.chairs.all() if other != chair],
        }
        for chair in chairs[:MOST_LISTED]
    ]
    return {"rows": rows}

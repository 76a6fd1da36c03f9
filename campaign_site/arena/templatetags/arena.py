from collections import defaultdict
from functools import cache

from django import template
from django.db.models import Q

from campaign_site.arena.games import CONTESTS, AnyContest
from campaign_site.arena.models import Chair, Company, Game
from campaign_site.players.models import Player
from campaign_site.prepared import Blank, Prepared

register = template.Library()

MOST_LISTED = 30


@cache
def _open_chairs(most: int) -> Prepared[Chair]:
    return Prepared(
        Chair.objects.filter(Q(wanted=True) | ~Q(game__status=Game.Status.OVER), player=Blank())
        .select_related("game")
        .defer("game__rounds", "game__sealed", "game__setup", "game__since")
        .alias(alone=Q(game__company=Company.BOTS))
        .order_by("alone", "-wanted", "-game__since")[:most]
    )


@register.simple_tag
def contests() -> list[type[AnyContest]]:
    return sorted(CONTESTS.values(), key=lambda contest: contest.rank)


@register.inclusion_tag("arena/open_games.html")
def open_games(user: object, most: int = MOST_LISTED) -> dict[str, object]:
    """Those that go on or have a result not yet seen, with friends' games that wait first."""
    if not isinstance(user, Player):
        return {}
    chairs = _open_chairs(most + 1)(user.pk)
    shown, rivals = chairs[:most], defaultdict(list)
    if shared := [chair.game_id for chair in shown if chair.game.company != Company.BOTS]:
        others = Chair.objects.filter(game__in=shared).exclude(player=user)
        for other in others.select_related("player"):
            rivals[other.game_id].append(other.player)
    rows = [
        {"chair": chair, "title": CONTESTS[chair.game.kind].title, "rivals": rivals[chair.game_id]}
        for chair in shown
    ]
    return {"rows": rows, "more": most < MOST_LISTED and len(chairs) > most}

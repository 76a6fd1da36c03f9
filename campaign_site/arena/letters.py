from campaign_site.arena.matches import Match
from campaign_site.arena.models import Game
from campaign_site.notices.letters import Letter, composes, letter
from campaign_site.notices.models import Notice


@composes("arena")
def wanted(notice: Notice) -> Letter | None:
    game = Game.objects.filter(pk=notice.about["game"]).first()
    if not game:
        return None
    match = Match(game)
    seat = match.seat_of(notice.player)
    if not seat or not match.chairs[seat].wanted:
        return None
    matter = "a rematch?" if game.rematch_id else "the result" if game.is_over else "your move"
    context = {
        "game": game,
        "news": match.contest.news(match.names, seat),
        "rivals": [match.names[other] for other in match.chairs if other != seat],
    }
    return letter("arena", f"{match.contest.title}: {matter}", context)

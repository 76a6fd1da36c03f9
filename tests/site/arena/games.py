"""People at the Arena's newest game, using the same pages as a browser does."""

from django.test import Client

from campaign_site.arena.models import Game
from tests.site.campaigns import make_player

ORDINARY = {
    **dict.fromkeys(("front1", "front3"), "attack"),
    **{f"{line}{file}": "defend" for line in ("centre", "rear") for file in (0, 1, 3, 4)},
}


def latest():
    return Game.objects.latest("pk")


class Friend:
    def __init__(self, name):
        self.player, self.client = make_player(name), Client()
        self.client.force_login(self.player)

    def open(self, kind, **setup):
        assert self.client.post(f"/arena/new/{kind}/", setup).status_code == 302
        return latest()

    def read(self):
        return self.client.get(latest().get_absolute_url()).text

    def post(self, action, game=None, **data):
        return self.client.post(f"/arena/{(game or latest()).code}/{action}/", data)

    def move(self, **data):
        return self.post("move", round=len(latest().rounds) + 1, **data)


def friends(kind, company="live", names=("Ann", "Bob"), **setup):
    host, *others = seated = [Friend(name) for name in names]
    host.open(kind, company=company, **setup)
    for other in others:
        other.post("join")
    return seated

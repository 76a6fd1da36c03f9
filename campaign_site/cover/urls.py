from django.urls import path

from campaign_site.cover.models import Motion
from campaign_site.cover.views import clock, seats, votes

app_name = "cover"
urlpatterns = [
    path("clock/", clock.clock, name="clock"),
    path("clock/vote/", votes.vote, name="vote"),
    *(path(f"clock/{kind}/", votes.move, {"kind": kind}, kind) for kind in Motion.Kind.values),
    path("seat/holiday/", seats.holiday, name="holiday"),
    path("seat/back/", seats.back, name="back"),
    path("seat/offer/", seats.offer, name="offer"),
    path("seat/withdraw/", seats.withdraw, name="withdraw"),
]

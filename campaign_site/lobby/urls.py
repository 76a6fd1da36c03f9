from django.urls import path

from campaign_site.lobby.views import gathering, home, homescreen

app_name = "lobby"
urlpatterns = [
    path("", home.home, name="home"),
    path("worker.js", homescreen.worker, name="worker"),
    path("offline/", homescreen.offline, name="offline"),
    path("play-now/", home.play_now, name="play_now"),
    path("campaigns/new/", home.new_campaign, name="new"),
    path("join/<slug:token>/", gathering.invitation, name="invitation"),
    path("join/<slug:token>/picture", gathering.picture, name="picture"),
    path("join/<slug:token>/rules/", gathering.rules, name="rules"),
    path("join/<slug:token>/rules/<slug:chapter>/", gathering.rules, name="rules"),
    path("join/<slug:token>/seat/", gathering.join, name="join"),
    path("campaigns/<slug:slug>/gathering/", gathering.gathering, name="gathering"),
    path("campaigns/<slug:slug>/gathering/seats/", gathering.seats, name="seats"),
    path("campaigns/<slug:slug>/gathering/vacate/", gathering.vacate, name="vacate"),
    path("campaigns/<slug:slug>/gathering/member/", gathering.seat_member, name="member"),
    path("campaigns/<slug:slug>/gathering/invite/", gathering.invite, name="invite"),
    path("campaigns/<slug:slug>/gathering/renew/", gathering.renew, name="renew"),
    path("campaigns/<slug:slug>/gathering/start/", gathering.start, name="start"),
]

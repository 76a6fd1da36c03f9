from django.urls import path

from campaign_site.play.views import forecasts, game, history, marching, ordering, politics

app_name = "play"
urlpatterns = [
    path("", game.game, name="game"),
    path("canton/", game.canton, name="canton"),
    path("needs/", game.needs, name="needs"),
    path("pulse/", game.pulse, name="pulse"),
    path("terrain.svg", game.terrain, name="terrain"),
    path("picture", game.picture, name="picture"),
    path("orders/", ordering.choose, name="choose"),
    path("orders/give/", ordering.give, name="give"),
    path("orders/clear/", ordering.clear, name="clear"),
    path("orders/swap/", ordering.swap, name="swap"),
    path("orders/far/", marching.far, name="far"),
    path("forecast/", forecasts.after, name="forecast"),
    path("forecast/sheet/", forecasts.sheet, name="forecast_sheet"),
    path("forecast/marches/", forecasts.marches, name="forecast_marches"),
    path("ready/", ordering.ready, name="ready"),
    path("reply/", ordering.reply, name="reply"),
    path("diplomacy/", politics.diplomacy, name="diplomacy"),
    path("resign/", politics.resign, name="resign"),
    path("report/", history.report, name="report"),
    path("report/<int:number>/", history.report, name="report"),
    path("boards/", history.boards, name="boards"),
    path("about/", history.about, name="about"),
]

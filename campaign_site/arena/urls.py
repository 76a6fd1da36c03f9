from django.urls import path

from campaign_site.arena import views

app_name = "arena"
urlpatterns = [
    path("", views.home, name="home"),
    path("new/<slug:kind>/", views.new, name="new"),
    path("<slug:code>/", views.game, name="game"),
    path("<slug:code>/pulse/", views.pulse, name="pulse"),
    path("<slug:code>/join/", views.join, name="join"),
    path("<slug:code>/begin/", views.begin, name="begin"),
    path("<slug:code>/leave/", views.leave, name="leave"),
    path("<slug:code>/come-back/", views.come_back, name="come_back"),
    path("<slug:code>/move/", views.move, name="move"),
    path("<slug:code>/go-on/", views.go_on, name="go_on"),
    path("<slug:code>/rematch/", views.rematch, name="rematch"),
]

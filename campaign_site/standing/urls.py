from django.urls import path

from campaign_site.standing import views

app_name = "standing"
urlpatterns = [
    path("leaderboards/", views.leaderboard, name="leaderboard"),
    path("leaderboards/<slug:table>/", views.leaderboard, name="leaderboard"),
    path("players/<int:pk>/", views.profile, name="profile"),
    path("accounts/download/", views.download, name="download"),
    path("accounts/delete/", views.farewell, name="farewell"),
]

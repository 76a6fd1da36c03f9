from django.urls import path

from campaign_site.players import views

app_name = "players"
urlpatterns = [
    path("enter/<str:token>/", views.enter, name="enter"),
    path("profile/", views.profile, name="profile"),
]

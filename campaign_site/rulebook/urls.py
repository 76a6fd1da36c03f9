from django.urls import path

from campaign_site.rulebook import views

app_name = "rulebook"
urlpatterns = [
    path("rules/", views.shelf, name="shelf"),
    path("rules/<slug:briefing>/", views.shipped, name="shipped"),
    path("rules/<slug:briefing>/<slug:chapter>/", views.shipped, name="shipped"),
    path("campaigns/<slug:slug>/rules/", views.campaign, name="campaign"),
    path("campaigns/<slug:slug>/rules/<slug:chapter>/", views.campaign, name="campaign"),
]

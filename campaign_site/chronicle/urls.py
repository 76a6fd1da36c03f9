from django.urls import path

from campaign_site.chronicle import views

app_name = "chronicle"
urlpatterns = [
    path("campaigns/<slug:slug>/chronicle/", views.read, name="read"),
    path("campaigns/<slug:slug>/chronicle/share/", views.share, name="share"),
    path("campaigns/<slug:slug>/chronicle/<slug:part>/", views.read, name="read"),
    path("chronicles/<slug:token>/", views.shared, name="shared"),
    path("chronicles/<slug:token>/<slug:part>/", views.shared, name="shared"),
]

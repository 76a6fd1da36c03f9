from django.urls import path

from campaign_site.calendars import views

app_name = "calendars"
urlpatterns = [
    path("", views.manage, name="manage"),
    path("<slug:token>.ics", views.feed, name="feed"),
]

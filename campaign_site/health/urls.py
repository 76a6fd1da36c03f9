from django.urls import path

from campaign_site.health import views

app_name = "health"
urlpatterns = [
    path("health/", views.health, name="report"),
    path("health/test-mail/", views.test_mail, name="test_mail"),
    path("campaigns/<slug:slug>/set-aside/", views.set_aside, name="set_aside"),
]

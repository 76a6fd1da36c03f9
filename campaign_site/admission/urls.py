from django.urls import path

from campaign_site.admission import views

app_name = "admission"
urlpatterns = [path("welcome/<slug:token>/", views.welcome, name="welcome")]

from django.urls import path

from campaign_site.gazette import views

app_name = "gazette"
urlpatterns = [
    path("gazette/", views.issue, name="issue"),
    path("gazette/<int:number>/", views.issue, name="issue"),
    path("gazette/dispatch/", views.dispatch, name="dispatch"),
]

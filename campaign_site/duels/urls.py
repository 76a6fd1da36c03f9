from django.urls import path

from campaign_site.duels import views

app_name = "duels"
urlpatterns = [
    path("duels/", views.duels, name="list"),
    path("duels/train/", views.train, name="train"),
    path("duels/against/<str:rival>/", views.withdraw, name="withdraw"),
    path("duels/against/<str:rival>/<str:praetor>/", views.chain, name="chain"),
    path("duels/<int:turn>/", views.fought, name="fought"),
]

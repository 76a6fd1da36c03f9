from django.urls import path

from campaign_site.umpire.views import log

app_name = "umpire"
urlpatterns = [path("rulings/", log.log, name="log")]

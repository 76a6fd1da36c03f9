from django.urls import path

from campaign_site.encounters.rulings import AnnounceForm, ReportForm, TableForm
from campaign_site.encounters.views import battles, standoffs, twists
from campaign_site.judging.views import act

app_name = "encounters"
urlpatterns = [
    path("encounters/", twists.encounters, name="list"),
    path("zones/<int:turn>/<slug:key>/", battles.battle, name="battle"),
    path("standoffs/<int:opened>/<slug:key>/", standoffs.standoff, name="standoff"),
    path("twists/announce/", act, {"kind": AnnounceForm}, name="announce"),
    path("twists/<slug:key>/table/", act, {"kind": TableForm}, name="table"),
    path("twists/<slug:key>/report/", act, {"kind": ReportForm}, name="report"),
]

from django.urls import path

from campaign_site.encounters.rulings import ReportForm, TableForm
from campaign_site.encounters.views import battles, standoffs, twists

app_name = "encounters"
urlpatterns = [
    path("encounters/", twists.encounters, name="list"),
    path("zones/<int:turn>/<slug:key>/", battles.battle, name="battle"),
    path("standoffs/<int:opened>/<slug:key>/", standoffs.standoff, name="standoff"),
    path("twists/announce/", twists.announce, name="announce"),
    path("twists/<slug:key>/table/", twists.rule_on, {"kind": TableForm}, name="table"),
    path("twists/<slug:key>/report/", twists.rule_on, {"kind": ReportForm}, name="report"),
]

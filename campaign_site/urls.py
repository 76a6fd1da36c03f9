from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.models import Group
from django.http import Http404
from django.urls import include, path, re_path
from django.views.defaults import page_not_found
from django.views.generic import TemplateView

# Through allauth, so that its rate limits guard the admin too.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.index_title = "Overview"
# An address added to a rival's account would be a way into it, and groups have no use here.
admin.site.unregister([EmailAddress, Group])

CAMPAIGN = "campaigns/<slug:slug>/"

urlpatterns = [
    path("", include("campaign_site.lobby.urls")),
    path(CAMPAIGN, include("campaign_site.play.urls")),
    path("", include("campaign_site.standing.urls")),
    path("", include("campaign_site.api.urls")),
    path("", include("campaign_site.health.urls")),
    path(CAMPAIGN, include("campaign_site.umpire.urls")),
    path(CAMPAIGN, include("campaign_site.tabletop.urls")),
    path(CAMPAIGN, include("campaign_site.encounters.urls")),
    path(CAMPAIGN, include("campaign_site.duels.urls")),
    path(CAMPAIGN, include("campaign_site.press.urls")),
    path(CAMPAIGN, include("campaign_site.court.urls")),
    path(CAMPAIGN, include("campaign_site.cover.urls")),
    path("calendar/", include("campaign_site.calendars.urls")),
    path("", include("campaign_site.heralds.urls")),
    path(CAMPAIGN, include("campaign_site.gazette.urls")),
    path("", include("campaign_site.chronicle.urls")),
    path("", include("campaign_site.rulebook.urls")),
    path("arena/", include("campaign_site.arena.urls")),
    path("briefings/", include("campaign_site.editor.urls")),
    path("credits/", TemplateView.as_view(template_name="credits.html"), name="credits"),
    path("accounts/", include("campaign_site.players.urls")),
    path("accounts/", include("campaign_site.admission.urls")),
    path("accounts/", include("allauth.urls")),
    # Django's "view on site" leads to the address of any row, and some addresses are secrets.
    re_path("^admin/r/", page_not_found, {"exception": Http404()}, name="no_shortcuts"),
    path("admin/", admin.site.urls),
]

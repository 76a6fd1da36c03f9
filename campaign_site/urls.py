from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

# Through allauth, so that its rate limits guard the admin too.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Regency"

CAMPAIGN = "campaigns/<slug:slug>/"

urlpatterns = [
    path("", include("campaign_site.lobby.urls")),
    path("", include("campaign_site.standing.urls")),
    path("", include("campaign_site.api.urls")),
    path("", include("campaign_site.health.urls")),
    path(CAMPAIGN, include("campaign_site.play.urls")),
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
    path("arena/", include("campaign_site.arena.urls")),
    path("briefings/", include("campaign_site.editor.urls")),
    path("accounts/", include("campaign_site.players.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
]

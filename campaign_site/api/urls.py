from django.urls import path

from campaign_site.api import views
from campaign_site.api.access import PersonalToken
from campaign_site.api.errors import word_failures
from campaign_site.api.routes import (
    appeals,
    campaigns,
    encounters,
    messages,
    motions,
    orders,
    tabletop,
)
from campaign_site.api.wire import Api, Renderer

api = Api(
    title="Regency",
    version="1",
    description="Play your campaigns from a program, with a token from /accounts/tokens/.",
    urls_namespace="api",
    auth=PersonalToken(),
    renderer=Renderer(),
    # Ninja's own page loads its scripts from another host.
    docs_url=None,
)
word_failures(api)
for routes in (campaigns, orders, encounters, tabletop, appeals, motions, messages):
    api.add_router("/campaigns", routes.router)

urlpatterns = [
    path("api/", api.urls),
    path("accounts/tokens/", views.tokens, name="tokens"),
    path("accounts/tokens/<int:pk>/revoke/", views.revoke, name="revoke_token"),
]

from django.urls import path

from campaign_site.court.views import avatar, hall, possessions, quarrels, sorcery

app_name = "court"
urlpatterns = [
    path("court/", hall.hall, name="hall"),
    path("court/give/", hall.give, name="give"),
    path("court/quote/", hall.quote, name="quote"),
    path("court/clear/", hall.clear, name="clear"),
    path("court/reply/", hall.reply, name="reply"),
    path("court/tribute/", hall.tribute, name="tribute"),
    path("court/avatar/", avatar.avatar, name="avatar"),
    path("court/powers/", avatar.powers, name="powers"),
    path("court/bazaar/", possessions.bazaar, name="bazaar"),
    path("court/vault/", possessions.vault, name="vault"),
    path("court/cards/", possessions.cards, name="cards"),
    path("court/rituals/", sorcery.rituals, name="rituals"),
    path("court/events/", sorcery.hand, name="hand"),
    path("court/aim/", sorcery.aim, name="aim"),
    path("court/quarrels/", quarrels.quarrels, name="quarrels"),
    path("court/terms/", quarrels.terms, name="terms"),
]

from django.urls import path

from campaign_site.heralds.views import mail, webhook

app_name = "heralds"
urlpatterns = [
    path("accounts/mail/", mail.preferences, name="preferences"),
    path("unsubscribe/<str:token>/", mail.unsubscribe, name="unsubscribe"),
    path("campaigns/<slug:slug>/discord/", webhook.webhook, name="webhook"),
]

from django.urls import path

from campaign_site.tabletop.views import engaged, fought

app_name = "tabletop"
urlpatterns = [
    path("battles/", fought.battles, name="battles"),
    path("battles/fought/<int:turn>/<slug:key>/", fought.fought, name="fought"),
    path("appeals/<int:petition>/vote/", fought.vote, name="vote"),
    path("appeals/<int:petition>/rule/", fought.rule, name="rule"),
    path("battles/<slug:key>/", engaged.engagement, name="engagement"),
    path("battles/<slug:key>/sheet/", engaged.sheet, name="sheet"),
    path("battles/<slug:key>/book/", engaged.book, name="book"),
    path("battles/<slug:key>/date/", engaged.answer_date, name="date"),
    path("battles/<slug:key>/result/", engaged.result, name="result"),
    path("battles/<slug:key>/confirm/", engaged.confirm, name="confirm"),
    path("battles/<slug:key>/dispute/", engaged.dispute, name="dispute"),
    path("battles/<slug:key>/settle/", engaged.settle, name="settle"),
]

from django.urls import path

from campaign_site.press.views import complaints, conversations, notes, watching

app_name = "press"
urlpatterns = [
    path("messages/", conversations.channels, name="channels"),
    path("messages/mute/", conversations.mute, name="mute"),
    path("messages/reported/", complaints.reported, name="reported"),
    path("messages/reported/<slug:key>/", complaints.settle, name="settle"),
    path("messages/report/<slug:key>/", complaints.report, name="report"),
    path("messages/with/<path:channel>/", conversations.conversation, name="conversation"),
    path("notes/", notes.notepad, name="notes"),
    path("notes/<slug:key>/", notes.note, name="note"),
    path("watch/<slug:token>/", watching.watch, name="watch"),
    path("spectators/", watching.spectators, name="spectators"),
]

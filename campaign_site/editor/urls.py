from django.urls import path

from campaign_site.editor.forms.legions import LegionForm, NewLegionForm
from campaign_site.editor.forms.states import NewStatesForm, StateForm
from campaign_site.editor.forms.story import SettingsForm, StoryForm
from campaign_site.editor.forms.treaties import TreatiesForm
from campaign_site.editor.views import buttons, imports, map, shelf
from campaign_site.editor.views.frame import editor_page, form_page
from campaign_site.players.access import View, account_required

PAGES: list[tuple[str, View, str]] = [
    ("", shelf.shelf, "shelf"),
    ("new/", shelf.begin, "begin"),
    ("upload/", shelf.upload, "upload"),
    ("<int:pk>/", form_page(StoryForm, "overview"), "overview"),
    ("<int:pk>/copy/", shelf.copy, "copy"),
    ("<int:pk>/download/", shelf.download, "download"),
    ("<int:pk>/delete/", shelf.delete, "delete"),
    ("<int:pk>/settings/", form_page(SettingsForm, "settings"), "settings"),
    ("<int:pk>/treaties/", form_page(TreatiesForm, "treaties"), "treaties"),
    ("<int:pk>/states/", form_page(NewStatesForm, "states"), "states"),
    ("<int:pk>/states/edit/", form_page(StateForm, "state", "states"), "state"),
    ("<int:pk>/states/earlier/", buttons.seat_earlier, "seat_earlier"),
    ("<int:pk>/states/remove/", buttons.remove_state, "remove_state"),
    ("<int:pk>/legions/", form_page(NewLegionForm, "legions"), "legions"),
    ("<int:pk>/legions/edit/", form_page(LegionForm, "legion", "legions"), "legion"),
    ("<int:pk>/legions/remove/", buttons.remove_legion, "remove_legion"),
    ("<int:pk>/legions/place/", buttons.place_legions, "place_legions"),
    ("<int:pk>/legions/import/", imports.upload_forces, "upload_forces"),
    ("<int:pk>/legions/import/<int:upload>/", imports.forces, "forces"),
    ("<int:pk>/map/", map.editor, "map"),
    ("<int:pk>/map/save/", map.save, "save"),
    ("<int:pk>/map/lane/", buttons.add_lane, "add_lane"),
    ("<int:pk>/map/picture/", map.change_picture, "change_picture"),
    ("<int:pk>/map/regions/", imports.upload_regions, "upload_regions"),
    ("<int:pk>/map/regions/<int:upload>/", imports.regions, "regions"),
]

app_name = "editor"
urlpatterns = [
    *(path(route, editor_page(view), name=name) for route, view, name in PAGES),
    path("<int:pk>/map/picture/<slug:digest>", account_required(map.picture), name="picture"),
]

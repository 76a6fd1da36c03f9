import pytest
from django.db import connection
from msgspec.structs import replace

from campaign_site.editor.changes import by_id
from campaign_site.editor.forms.story import GROUPS, SettingsForm
from tests.site.campaigns import legion, road_briefing
from tests.site.editor.desk import text_of


def test_the_settings_page_shows_every_field_and_changes_no_other_setting(desk):
    shown = {name for names in GROUPS.values() for name in names}
    assert shown == SettingsForm.base_fields.keys() - {"seen"}
    desk.upload(before := road_briefing(settings={"relation": "closed", "court": True}))
    desk.edit("settings", {"slots": 5, "rout": 30, "theme": "classic"})
    assert desk.briefing.settings == replace(before.settings, slots=5, rout=30)
    assert desk.briefing.theme == "classic"


def test_saving_a_draft_leaves_nothing_behind_in_the_database(desk):
    def kept():
        with connection.cursor() as cursor:
            cursor.execute("SELECT cache_key FROM cache")
            return cursor.fetchall()

    before = kept()
    for slots in (4, 5):
        desk.edit("settings", {"slots": slots})
    assert desk.briefing.settings.slots == 5 and kept() == before


def test_a_second_tab_is_told_before_it_overwrites_and_keeps_its_words(desk):
    stale = desk.filled("overview") | {"story": "Mine,\r\nin two lines"}
    desk.edit("settings", {"slots": 5})
    desk.edit("overview", {"story": "Theirs"})
    refused = desk.post("overview", stale)
    assert "another tab" in text_of(refused) and "in two lines" in text_of(refused)
    assert desk.briefing.story == "Theirs"
    desk.post("overview", stale | {"seen": refused.context["form"]["seen"].value()})
    assert (desk.briefing.story, desk.briefing.settings.slots) == ("Mine,\nin two lines", 5)


@pytest.mark.parametrize(("name", "cause"), [("A\0", "Null characters"), ("A\x07B", "U+0007")])
def test_a_control_character_is_refused_in_a_form(desk, name, cause):
    assert cause in text_of(desk.edit("overview", {"name": name}))
    assert desk.draft.name == "The road to Kiev"


def test_states_are_added_seated_and_removed(desk):
    for _ in range(2):
        desk.edit("states", {"names": "Württemberg, 中国; FRANCE"})
    assert [s.name for s in desk.briefing.states][2:] == ["Russia", "Württemberg", "中国"]
    assert "中国 has no legion and no stronghold" in text_of(desk.get("states"))
    desk.post("seat_earlier", {"id": "russia"})
    desk.post("remove_state", {"id": "austria"})
    briefing = desk.briefing
    assert [s.id for s in briefing.states][:2] == ["france", "russia"]
    assert [x.id for x in briefing.legions] == ["guard", "cossacks"]
    assert briefing.wars == () and by_id(briefing.cantons)["vienna"].owner is None
    assert "limit is 24" in text_of(
        desk.edit("states", {"names": ",".join("abcdefghijklmnopqrstuv")})
    )


def test_legions_follow_their_command(desk):
    def command_after(commands):
        desk.edit("state", {"commands": commands, "glory": 7}, id="austria")
        return by_id(desk.briefing.legions)["hussars"].command

    command_after("North\nSouth\nItaly")
    desk.edit("legion", {"serves": "3:austria", "men": 500, "name": "Uhlans"}, id="hussars")
    assert [command_after(c) for c in ("North\nItaly", "North\nTyrol", "")] == [2, 2, 1]
    assert desk.briefing.legions[1] == replace(road_briefing().legions[1], men=500, name="Uhlans")
    assert desk.briefing.states[1].glory == 7


def test_treaties_are_saved_and_their_contradictions_named(desk):
    feud = {"one": "russia", "others": ["france"], "never": "on"}
    desk.edit("treaties", {"relation": "closed", "side_1": 1, "side_2": 1} | feud)
    briefing = desk.briefing
    assert (briefing.settings.relation, briefing.wars) == ("closed", (("france", "austria"),))
    assert briefing.alliances == (("austria", "russia"),)
    assert briefing.never_allied == (("france", "russia"),)
    assert desk.draft.is_sound
    desk.edit("treaties", {"one": "austria", "others": ["russia"], "start": "war"})
    assert "Austria and Russia have treaties that contradict" in text_of(desk.get("treaties"))
    assert not desk.draft.is_sound


def test_only_exceptions_are_listed_and_several_are_added_at_once(desk):
    def listed():
        return [(x.first.name, x.second.name) for x in desk.get("treaties").context["form"].rows()]

    assert listed() == [("France", "Austria")]
    desk.edit("treaties", {"one": "france", "others": ["austria", "russia"], "never": "on"})
    assert listed() == [("France", "Austria"), ("France", "Russia")]
    assert desk.briefing.wars == (("france", "austria"),)
    assert desk.briefing.never_allied == (("france", "austria"), ("france", "russia"))
    desk.edit("treaties", {"one": "austria", "others": ["france"], "start": "peace"})
    assert (desk.briefing.wars, desk.briefing.peaces) == ((), (("france", "austria"),))
    desk.edit("treaties", {"relation_0_1": "", "never_0_1": ""})
    assert listed() == [("France", "Russia")]


def test_half_an_exception_is_refused_with_what_it_lacks(desk):
    before = desk.briefing
    for said, lacking in (
        ({"one": "france"}, {"others", "start"}),
        ({"start": "war"}, {"one", "others"}),
        ({"others": ["russia"], "never": "on"}, {"one"}),
        ({"one": "france", "others": ["france"], "start": "war"}, {"others"}),
        ({"one": "atlantis", "others": ["france"], "start": "war"}, {"one"}),
    ):
        assert desk.edit("treaties", said).context["form"].errors.keys() == lacking
    assert desk.briefing == before


def test_an_exception_that_another_tab_removed_can_be_put_back(desk):
    mine = desk.filled("treaties")
    desk.edit("treaties", {"relation_0_1": ""})
    refused = desk.post("treaties", mine).context["form"]
    assert desk.briefing.wars == ()
    desk.post("treaties", mine | {"seen": refused["seen"].value()})
    assert desk.briefing.wars == (("france", "austria"),)


def test_treaties_are_not_given_to_states_that_have_changed_seats(desk):
    stale = desk.filled("treaties") | {"relation_1_2": "war"}
    desk.post("seat_earlier", {"id": "austria"})
    assert desk.post("treaties", stale).status_code == 422


def test_the_tray_is_placed_on_its_own_ground_from_the_strongholds_out(desk):
    waiting = [legion(key, "france", "", 900) for key in "abc"]
    desk.upload(road_briefing(legions=[legion("guard", "france", "baden", 900), *waiting]))
    desk.post("place_legions")
    assert [x.canton for x in desk.briefing.legions] == ["baden", "paris", "metz", ""]
    assert "No free ground of their own for C." in text_of(desk.get("legions"))


def test_a_legion_is_raised_by_hand_and_removed(desk):
    desk.edit("legions", {"name": "Guard", "serves": "1:russia", "men": 20_000})
    raised = desk.briefing.legions[-1]
    assert (raised.id, raised.state, raised.canton, raised.melee) == ("guard-2", "russia", "", 7)
    desk.post("remove_legion", {"id": "guard-2"})
    assert desk.briefing.legions == road_briefing().legions


def test_a_map_change_keeps_one_sided_neighbours_and_the_legions_own_figures(desk):
    counter = {"id": "guard", "name": "Stale", "state": None, "men": 1, "canton": "metz"}
    baden = {"id": "baden", "name": "Baden", "neighbours": ["metz", "ulm"], "terrain": "rough"}
    response = desk.patch(cantons=[baden], legions=[counter], erased=["ulm"])
    assert "cannot be reached" in response.json()["check"]
    assert desk.briefing.legions[0] == replace(road_briefing().legions[0], canton="metz")
    assert desk.briefing.legions[1].canton == ""
    assert by_id(desk.briefing.cantons)["metz"].neighbours == ("paris", "baden")


def test_a_map_change_is_done_once_and_never_over_an_unseen_one(desk):
    change = {"base": desk.draft.stamp, "stamp": "a" * 32, "erased": ["kiev"]}
    assert [desk.patch(**change).status_code for _ in range(2)] == [200, 200]
    assert desk.patch(base=change["base"], erased=["lviv"]).status_code == 409
    assert desk.briefing.cantons[-1].id == "lviv"


@pytest.mark.parametrize(
    "change",
    [
        {"cantons": [{"id": "a", "name": "\0"}]},
        {"cantons": [{"id": "a", "at": [1e9, 0]}]},
        {"x": 1},
    ],
)
def test_a_bad_map_change_is_refused_whole(desk, change):
    response = desk.patch(erased=["kiev"], **change)
    assert response.status_code == 422 and response.json()["refusal"]
    assert desk.briefing == road_briefing()


def test_a_canton_that_has_been_saved_is_checked_again_when_it_changes(desk):
    response = desk.patch(cantons=[{"id": "ulm", "name": "U\0lm"}])
    assert response.status_code == 422
    assert "U+0000" in response.json()["refusal"]

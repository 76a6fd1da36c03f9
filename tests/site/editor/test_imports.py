import json

from campaign_site.editor.changes import by_id
from campaign_site.editor.models import Upload
from tests.site.campaigns import road_briefing
from tests.site.editor.desk import ISLES, file_of, text_of

SHEET = """Nation;Corps;Unit;Bayonets;Sabres;Location;Command
FRANCE;I Corps;Line;9 000;0;Metz;North
FRANCE;I Corps;Hussars;0;1 000;;
FRANCE;II Corps;Line;5 000;0;Atlantis;South
Bavaria;Wrede;Line;7 000;0;;
Bavaria;Supply;Wagons;100;0;;
"""


def previewed(desk, sheet=SHEET):
    """The preview's address, and what its untouched form would send."""
    url = desk.post("upload_forces", {"pasted": sheet}).url
    preview = desk.client.get(url).context["preview"]
    said = {f"column-{n}": role for n, role in enumerate(preview.roles)}
    return url, said | {"reading": preview.reading, "force": list(preview.ticked)}


def test_forces_join_their_states_once_with_rosters_commands_and_cantons(desk):
    url, said = previewed(desk)
    assert desk.briefing == road_briefing()
    assert "named Atlantis" in text_of(desk.client.post(url, said | {"import": ""}, follow=True))
    assert "imported already" in text_of(desk.client.post(url, said | {"import": ""}))
    briefing = desk.briefing
    assert [(x.name, x.state, x.command, x.canton, x.men) for x in briefing.legions[4:]] == [
        ("I Corps", "france", 1, "metz", 10_000),
        ("II Corps", "france", 2, "", 5_000),
        ("Wrede", "bavaria", 1, "", 7_000),
    ]
    assert briefing.states[0].commands == ("North", "South")
    assert "Hussars" in text_of(desk.get("legion", id="i-corps"))


def test_totals_follow_the_ticks_and_the_matching(desk):
    url, said = previewed(desk)
    said |= {"force": [2, 5, 6], "state-1": "is:russia", "update": ""}
    assert desk.client.post(url, said).context["preview"].totals() == [
        ("France", 1, [10_000, 9_000, 1_000, 0]),
        ("Russia", 2, [7_100, 7_100, 0, 0]),
    ]


def test_ticks_outlast_a_change_of_columns_that_leaves_the_same_forces(desk):
    url, said = previewed(desk)
    said |= {"force": [5], "update": ""}
    assert list(desk.client.post(url, said | {"column-5": ""}).context["preview"].ticked) == [5]
    assert len(desk.client.post(url, said | {"column-0": ""}).context["preview"].ticked) == 3


def test_columns_are_still_offered_when_the_guess_fails(desk):
    url, _ = previewed(desk, "Wer,Was,Wieviel\nFrance,Ney,900\n")
    page = text_of(desk.client.get(url))
    assert "no column gives" in page and 'name="column-2"' in page
    said = {"column-0": "state", "column-1": "legion", "column-2": "men", "import": ""}
    twice = desk.client.post(url, said | {"column-0": "men"})
    assert "Columns A and C are both “Men”" in text_of(twice)
    assert "The columns have changed" in text_of(desk.client.post(url, said))
    reading = desk.client.post(url, said).context["preview"].reading
    desk.client.post(url, said | {"reading": reading, "force": 2, "replace": "on"})
    assert [(x.name, x.men) for x in desk.briefing.legions] == [("Ney", 900)]


def test_nothing_is_half_imported(desk):
    for sheet, cause in (
        ("State,Legion,Men\nSpain,A,5\nSpain,B,0", "Row 3: “B” has no men"),
        ("Legion,Men\nA,5\nB,6", "Choose whose they are"),
        ("State,Legion,Men\n" + "".join(f"S{n},A,5\n" for n in range(22)), "limit is 24"),
    ):
        url, said = previewed(desk, sheet)
        response = desk.client.post(url, said | {"import": "", "force": list(range(30))})
        assert cause in text_of(response)
        assert desk.briefing == road_briefing() and Upload.objects.count() == 1


def test_the_most_forces_can_be_ticked(desk):
    url, said = previewed(desk, "State,Legion,Men\n" + "".join(f"S,L{n},5\n" for n in range(2000)))
    desk.client.post(url, said | {"import": "", "replace": "on"})
    assert len(desk.briefing.legions) == 2000


def test_an_unreadable_file_is_refused_with_a_way_back(desk):
    assert "The file is empty" in text_of(desk.post("upload_forces", file_of(b"")))
    assert "Choose a file" in text_of(desk.post("upload_forces", {"pasted": ""}))
    assert desk.post("upload_regions", file_of("{")).status_code == 422
    page = text_of(desk.post("change_picture", file_of("%PDF-1.4")))
    assert "not a PNG" in page and f'href="{desk.url("map")}"' in page


def test_regions_are_renamed_taken_and_joined_by_a_lane(desk):
    desk.post("upload_regions", file_of(json.dumps(ISLES)))
    url = desk.post("upload_regions", {"again": Upload.objects.get().pk, "named_by": "code"}).url
    assert desk.client.get(url).context["islands"] == ["Wi"]
    desk.client.post(url)
    assert {legion.canton for legion in desk.briefing.legions} == {""}
    assert "Add a sea lane from Wi to Su" in text_of(desk.get("map"))
    for _ in range(2):
        desk.post("add_lane", {"here": "wi", "there": "su"})
    assert by_id(desk.briefing.cantons)["wi"].neighbours == ("su",)
    assert [link.kind for link in desk.briefing.atlas.links] == ["lane"]
    assert "Wi cannot be reached" not in text_of(desk.get("map"))


def test_only_a_file_with_accents_is_doubted_for_them(desk):
    for sheet, doubted in ((SHEET, False), (SHEET.replace("Wrede", "Légère à pied"), True)):
        url = desk.post("upload_forces", file_of(sheet.encode("cp1252"))).url
        assert ("If its accents look wrong" in text_of(desk.client.get(url))) == doubted

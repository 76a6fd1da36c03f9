import json
from typing import get_args

import msgspec
import pytest
from django.test import Client
from django.urls import reverse

from campaign_site.campaigns.models import Campaign
from campaign_site.cantons.models import Picture
from campaign_site.editor import drafts, urls
from campaign_site.editor.check import WORDING
from campaign_site.editor.models import Draft
from campaign_site.editor.views import shelf
from rules.__main__ import main
from rules.briefings import SHIPPED
from rules.briefings.review import Doubt, Error
from tests.site.campaigns import legion, road_briefing
from tests.site.editor.desk import Desk, file_of, picture, text_of


def plain(**changes):
    return json.loads(msgspec.json.encode(road_briefing())) | changes


def found(desk, briefing):
    return desk.client.post(reverse("lobby:new"), {"name": "Ours", "briefing": briefing})


@pytest.mark.parametrize(
    ("preset", "battles"), [("tabletop", "tabletop"), ("quick", "clash"), ("bluffed", "zones")]
)
def test_a_preset_starts_empty_and_says_what_it_lacks(desk, preset, battles):
    desk.create("begin", {"preset": preset})
    assert desk.briefing.settings.battles == battles
    for tab in ("overview", "states", "map", "legions", "treaties", "settings"):
        assert "There is no map yet." in text_of(desk.get(tab))


@pytest.mark.parametrize("key", SHIPPED)
def test_a_shipped_briefing_is_copied_ready_to_start(desk, key):
    desk.create("begin", {"shipped": key})
    assert desk.draft.is_sound
    assert len(desk.briefing.states) == SHIPPED[key].states[0]
    assert desk.create("begin", {"shipped": key, "states": "99"}).status_code == 422


def test_every_fault_has_words():
    assert WORDING.keys() == {*get_args(Error), *get_args(Doubt)}


def test_nobody_else_can_open_or_change_a_briefing(desk):
    desk.post("change_picture", picture())
    before, stranger = desk.draft, Desk("Sam")
    values = {"pk": desk.pk, "upload": 1, "digest": before.picture_id}
    patch = json.dumps({"base": None, "stamp": "0" * 32})
    for route in urls.urlpatterns:
        if names := route.pattern.converters:
            url = reverse(f"editor:{route.name}", kwargs={name: values[name] for name in names})
            assert stranger.client.get(url).status_code in (404, 405), url
            assert stranger.client.post(url, patch, "application/json").status_code == 404, url
            assert "/accounts/login/" in Client().get(url).url
    assert "Kiev" not in text_of(stranger.client.get(reverse("editor:shelf")))
    assert "gone, or has errors" in text_of(found(stranger, desk.pk))
    assert desk.draft.stamp == before.stamp


def test_naming_anothers_picture_does_not_borrow_it(desk):
    desk.post("change_picture", picture())
    stranger = Desk("Sam")
    stranger.upload(desk.briefing)
    assert stranger.briefing.atlas.picture is None
    assert stranger.get("picture", desk.draft.picture_id).status_code == 404


def test_a_download_uploads_whole_and_plays_from_the_command_line(desk, tmp_path, capsys):
    desk.post("change_picture", picture())
    data, friend = desk.get("download").content, Desk("Sam")
    assert json.loads(data)["format"] == 1
    friend.create("upload", file_of(data))
    for part in ("name", "states", "cantons", "legions", "wars", "settings"):
        assert getattr(friend.briefing, part) == getattr(road_briefing(), part)
    assert friend.get("picture", friend.draft.picture_id)["Content-Type"] == "image/webp"
    (path := tmp_path / "road.json").write_bytes(data)
    assert main(["selfplay", "--briefing", str(path), "--games", "1"]) == 0
    assert json.loads(capsys.readouterr().out)


def test_a_record_and_an_unfinished_briefing_upload(desk):
    record = {"kind": "campaign", "briefing": plain(legions=[legion("a", "france", "", 9)])}
    desk.create("upload", file_of("\ufeff" + json.dumps(record | {"steps": []})))
    assert "Not yet on the map: A." in text_of(desk.get("overview"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a briefing"),
        (b"\xff\xfe{", "not a briefing"),
        ('{"about":' + "[" * 100_000, "nested too deeply"),
        (json.dumps({"format": 2, "briefing": {"new": 1}}), "format 2"),
        (json.dumps(plain(name="A\0B")), "name “AB” holds a control character (U+0000)"),
        (json.dumps(plain(story="A\x1bB")), "U+001B"),
        (json.dumps(plain(legions=[legion("a\0", None, "ulm", 9)])), "U+0000"),
        (json.dumps(plain(name="\ud800")), "not a briefing"),
        (json.dumps(plain(legions=[legion("a", None, "rome", 9)])), "there is no canton 'rome'"),
        (json.dumps(plain(legions=[legion("a", None, "", 9)] * 2)), "used twice"),
        (json.dumps(plain(wars=[["france", "spain"]])), "there is no state 'spain'"),
        (json.dumps({"briefing": plain(), "picture": "AAAA"}), "not a PNG"),
    ],
    ids=range(12),
)
def test_a_bad_upload_is_refused_with_its_cause(desk, content, cause):
    response = desk.create("upload", file_of(content))
    assert response.status_code == 422 and cause in text_of(response)
    assert Draft.objects.count() == 1


def test_the_limits(desk, monkeypatch, settings):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 2)
    monkeypatch.setattr(drafts, "MOST_PICTURES", 1)
    desk.post("change_picture", picture("red"))
    assert desk.post("change_picture", picture("blue")).status_code == 302
    desk.upload()
    assert "keep 1 pictures" in text_of(desk.post("change_picture", picture("green")))
    assert "keep 2 briefings" in text_of(desk.post("copy"))
    assert Picture.objects.count() == 1
    monkeypatch.setattr(shelf, "MOST_BYTES", 10)
    assert "larger than the limit" in text_of(desk.upload())
    settings.ACCOUNT_RATE_LIMITS = {"upload": "2/h/user"}
    assert [desk.upload().status_code for _ in range(3)] == [422, 422, 429]


def test_a_picture_lasts_as_long_as_a_copy_or_a_campaign_needs_it(desk):
    desk.post("change_picture", picture("red"))
    copy = desk.post("copy").url
    desk.post("change_picture", picture("blue"))
    assert Picture.objects.count() == 2
    desk.client.post(f"{copy}delete/")
    assert Picture.objects.count() == 1
    found(desk, desk.pk)
    desk.post("delete")
    assert not Draft.objects.exists()
    assert desk.client.get(reverse("play:picture", args=[Campaign.objects.get().slug])).content


def test_only_sound_briefings_are_offered_for_a_new_campaign(desk):
    sound = desk.pk
    desk.create("begin", {"preset": "quick"})
    form = desk.client.get(reverse("lobby:new"), {"briefing": sound}).context["form"]
    assert [key for key, _ in form.fields["briefing"].choices] == [str(sound), *SHIPPED]
    assert (form["briefing"].value(), form["name"].value()) == (str(sound), "The road to Kiev")
    assert found(desk, desk.pk).status_code == 200
    found(desk, sound)
    assert Campaign.objects.get().briefing.legions == road_briefing().legions

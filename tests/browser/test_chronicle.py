from hashlib import sha256
from io import BytesIO

from msgspec.structs import replace
from PIL import Image
from playwright.sync_api import expect

from campaign_site.cantons.models import Picture
from tests.browser.access import audit
from tests.rules.finishing import shipped
from tests.site.played import play, seeded


def violations(page):
    return [each["id"] for each in audit(page).response["violations"]]


def test_a_player_writes_to_the_gazette_and_reads_it(open_page, shot):
    table = play(seeded(shipped("europe-1805"), humans=["france"], name="Europe 1805"), 4)
    page = open_page(table.france)
    page.goto(table.url("play:report"))
    page.get_by_role("link", name="Read this turn's gazette").click()
    page.get_by_label("Your dispatch").fill("The Emperor is in excellent health.")
    page.get_by_role("button", name="Send to the gazette").click()
    expect(page.get_by_text("Your dispatch will be in issue 5.")).to_be_visible()
    play(table, 1)
    for reader in (page, open_page(table.france, phone=True, color_scheme="dark")):
        reader.goto(table.url("gazette:issue"))
        expect(reader.locator("blockquote")).to_contain_text("excellent health")
        shot(reader, "gazette")
    assert violations(page) == []


def pictured(briefing):
    Image.new("RGB", (8, 8), "#c9b98f").save(file := BytesIO(), "PNG")
    key = sha256(file.getvalue()).hexdigest()
    Picture.objects.create(id=key, content=file.getvalue(), content_type="image/png")
    return replace(briefing, atlas=replace(briefing.atlas, picture=key))


def test_the_chronicle_is_shared_and_its_file_plays_offline(open_page, shot, tmp_path):
    table = play(seeded(pictured(shipped("danube-1809")), humans=["bavaria"], name="Danube 1809"))
    page = open_page(table.bavaria)
    page.goto(table.url("play:boards"))
    page.get_by_role("link", name="Read the chronicle").click()
    page.get_by_role("button", name="Make a link to share").click()
    address = page.get_by_label("The link to share").input_value()
    shot(page, "chronicle")
    assert violations(page) == []

    friend = open_page(phone=True)
    with friend.expect_response("**/picture/") as picture:
        friend.goto(address)
    assert picture.value.ok
    shot(friend, "chronicle-shared")
    with friend.expect_download() as download:
        friend.get_by_role("link", name="Download the chronicle").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    offline, asked = open_page(offline=True, reduced_motion="reduce"), []
    offline.on("request", lambda request: asked.append(request.url))
    offline.clock.install()
    offline.goto(file.as_uri())
    turn, counters = offline.locator(".bulletin b"), offline.locator(".counter:not(.gone)")
    expect(counters).to_have_count(len(table.campaign.briefing.legions))
    offline.get_by_role("button", name="Play").click()
    expect(turn).to_have_text("Turn 1")
    offline.clock.run_for(2_000)
    offline.keyboard.press("Space")
    paused = turn.inner_text()
    offline.clock.run_for(9_000)
    assert turn.inner_text() == paused != "Turn 1"
    for key, wanted in (("End", table.turn.number - 1), ("Home", 0), ("ArrowRight", 1)):
        offline.keyboard.press(key)
        expect(turn).to_have_text(f"Turn {wanted}" if wanted else "The start")
    expect(offline.locator(".veiled")).to_have_count(0)
    offline.get_by_label("Seen by").select_option("Austria")
    assert offline.locator(".veiled").count() > 0
    assert counters.first.evaluate("x => getComputedStyle(x).transitionDuration") == "0s"
    assert offline.evaluate("[...document.fonts].some(font => font.status == 'loaded')")
    assert offline.locator("#map-picture").get_attribute("href").startswith("data:image/png")
    dangling = "[...document.querySelectorAll('use')].map(x => x.href.baseVal)"
    assert offline.evaluate(f"{dangling}.filter(x => !document.getElementById(x.slice(1)))") == []
    assert [url for url in asked if not url.startswith("data:")] == [file.as_uri()]

import re

from tests.docs.manual import PAGES, ROOT

VENDOR = ROOT / "static" / "vendor"
ICONS = (VENDOR / "game-icons.LICENSE.txt").read_text("utf-8")


def test_every_icon_is_listed_under_its_author():
    drawn = re.findall(r'<symbol id="(.+?)"', (ROOT / "static/icons.svg").read_text("utf-8"))
    listed = re.sub(r"\(.+?\)|Icons made by .+", "", ICONS[ICONS.index("Icons made by") :])
    assert sorted(drawn) == sorted(re.findall(r"[\w-]+", listed))


def test_every_vendored_file_has_a_licence_and_a_credit():
    licensed = tuple(file.name.removesuffix(".LICENSE.txt") for file in VENDOR.glob("*.txt"))
    others = [file.name for file in VENDOR.iterdir() if not file.name.startswith(licensed)]
    assert others == ["fonts.css"]
    assert [name for name in licensed if name not in PAGES["docs/credits.md"].text] == []


def test_the_site_names_each_artist_and_links_each_licence(client, db):
    assert 'href="/credits/"' in client.get("/").text
    page = client.get("/credits/").text
    owed = re.findall("Icons made by (.+):", ICONS) + [file.name for file in VENDOR.glob("*.txt")]
    assert [each for each in owed if each not in page] == []

import brotli
import pytest
from django.templatetags.static import static

from tests.site.campaigns import Table

pytestmark = pytest.mark.django_db

BROWSER = {"Accept-Encoding": "gzip, deflate, br, zstd"}


@pytest.fixture
def table():
    return Table()


def test_what_a_browser_keeps_comes_in_brotli_and_whole(table):
    client = table.france.client
    for url in (static("map/map.js"), static("map/map.css"), table.url("play:terrain")):
        response = client.get(url, headers=BROWSER)
        body = response.getvalue()
        assert response["Content-Encoding"] == "br"
        assert int(response["Content-Length"]) == len(body)
        assert "accept-encoding" in response["Vary"].lower()
        assert brotli.decompress(body) == client.get(url).getvalue()


def test_pages_parts_of_files_and_older_browsers_are_left_alone(table):
    client, script = table.france.client, static("map/map.js")
    for url, headers in (
        (table.url("play:game"), BROWSER),
        (script, BROWSER | {"Range": "bytes=0-9"}),
        (script, {"Accept-Encoding": "gzip, br;q=0"}),
    ):
        response = client.get(url, headers=headers)
        assert response.getvalue()
        assert response.get("Content-Encoding") != "br"

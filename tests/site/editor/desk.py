"""An author at the editor's pages."""

import html
import json
import secrets
from io import BytesIO

import msgspec
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image

from campaign_site.editor.models import Draft
from tests.site.campaigns import make_player, road_briefing


def _square(name, x, y):
    ring = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]
    geometry = {"type": "Polygon", "coordinates": [ring]}
    return {"type": "Feature", "properties": {"name": name, "code": name[:2]}, "geometry": geometry}


ISLES = {
    "type": "FeatureCollection",
    "features": [_square("Sussex", 0, 50), _square("Kent", 1, 50), _square("Wight", -1.5, 49.5)],
}


def file_of(data):
    return {"file": SimpleUploadedFile("file", data if isinstance(data, bytes) else data.encode())}


def picture(colour="tan"):
    Image.new("RGB", (60, 40), colour).save(file := BytesIO(), "PNG")
    return file_of(file.getvalue())


def text_of(response):
    return html.unescape(response.content.decode())


class Desk:
    def __init__(self, name="Ursula"):
        self.player, self.client, self.pk = make_player(name), Client(), None
        self.client.force_login(self.player)

    @property
    def draft(self):
        return Draft.objects.get(pk=self.pk)

    @property
    def briefing(self):
        return self.draft.briefing

    def url(self, name, *args, **query):
        return reverse(f"editor:{name}", args=[self.pk, *args], query=query)

    def create(self, name, data):
        response = self.client.post(reverse(f"editor:{name}"), data)
        if response.status_code == 302:
            self.pk = int(response.url.split("/")[-2])
        return response

    def upload(self, briefing=None):
        return self.create("upload", file_of(msgspec.json.encode(briefing or road_briefing())))

    def get(self, name, *args, **query):
        return self.client.get(self.url(name, *args, **query))

    def post(self, name, data=None, **query):
        return self.client.post(self.url(name, **query), data)

    def filled(self, name, **query):
        """What a browser would send from a form's page, untouched."""
        values = {field.name: field.value() for field in self.get(name, **query).context["form"]}
        return {k: v for k, v in values.items() if v is not None and v is not False}

    def edit(self, name, changes, **query):
        return self.post(name, self.filled(name, **query) | changes, **query)

    def patch(self, **changes):
        body = {"base": self.draft.stamp, "stamp": secrets.token_hex(16)} | changes
        return self.client.post(self.url("save"), json.dumps(body), "application/json")

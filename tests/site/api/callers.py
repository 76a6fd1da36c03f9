"""Programs that call the API, and one sound call for each route that needs no scene."""

from django.test import Client
from jsonschema import Draft202012Validator

from campaign_site.api.models import Token

MARCH = {"order": "march", "legion": "guard", "path": ["metz"]}
# By operation: the method, the path within a campaign, and the body less its `turn_id`.
CALLS = {
    "campaign": ("GET", "", None),
    "view": ("GET", "/view", None),
    "report": ("GET", "/reports/1", None),
    "boards": ("GET", "/boards", None),
    "options": ("GET", "/options", None),
    "give": ("POST", "/orders", {"order": MARCH}),
    "send_far": ("POST", "/orders/far", {"legion": "guard", "goal": "paris"}),
    "orders": ("GET", "/orders", None),
    "swap": ("POST", "/orders/swap", {"slots": [1, 2]}),
    "clear": ("POST", "/orders/clear", {"slot": 1}),
    "reply": (
        "POST",
        "/replies",
        {"reply": {"reply": "refuse", "proposal": "alliance", "from": "russia"}},
    ),
    "ready": ("POST", "/ready", {"ready": True}),
    "send": ("POST", "/messages/public", {"text": "To arms"}),
    "channels": ("GET", "/messages", None),
    "conversation": ("GET", "/messages/public", None),
    **{
        name: ("GET", f"/{name}", None)
        for name in ("zones", "standoffs", "battles", "appeals", "motions")
    },
}


class Caller:
    def __init__(self, person):
        self.table = person.table
        self.secret = Token.issue(person.player, "Test")
        self.client = Client(
            enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.secret}"}
        )
        self.root = f"/api/campaigns/{self.table.campaign.slug}"

    def get(self, path="", **query):
        return self.client.get(self.root + path, query)

    def read(self, path="", **query):
        response = self.get(path, **query)
        assert response.status_code == 200, response.text
        return response.json()

    def body(self, path, fields):
        return fields if "messages" in path else {"turn_id": self.table.turn.pk} | fields

    def post(self, path, **fields):
        return self.send(path, self.body(path, fields))

    def send(self, path, body):
        return self.client.post(self.root + path, body or "", "application/json")

    def call(self, operation):
        method, path, fields = CALLS[operation]
        return self.get(path) if method == "GET" else self.post(path, **fields)


def failure(response):
    """Its status and code, once it is seen to have the one shape."""
    assert response["Content-Type"] == "application/json"
    body = response.json()
    assert sorted(body) == ["error", "message"]
    assert body["message"]
    return response.status_code, body["error"]


def operations(document):
    return {op["operationId"]: op for path in document["paths"].values() for op in path.values()}


def check(document, body, instance):
    schema = body["content"]["application/json"]["schema"]
    Draft202012Validator(schema | {"components": document["components"]}).validate(instance)

from random import Random

from campaign_site.campaigns.models import Campaign
from rules.briefings import SHIPPED
from tests.site.api.callers import Caller, check, operations
from tests.site.campaigns import Table


def test_a_court_can_be_played_and_all_of_it_is_as_the_document_says(db, client):
    document, dice = client.get("/api/openapi.json").json(), Random(1)
    described = operations(document)
    table = Table(SHIPPED["infernal"].build(4, "api"))
    Campaign.objects.update(seed="pandemonium")
    caller, answered = Caller(next(iter(table.people.values()))), 0

    def read(operation, path):
        check(document, described[operation]["responses"]["200"], found := caller.read(path))
        return found

    for turn in (1, 2, 3):
        for question in read("orders", "/orders")["questions"]:
            reply = dice.choice(question["answers"])
            sheet = caller.post("/replies", reply=reply).json()
            assert reply in [each["answered"] for each in sheet["questions"]]
            answered += 1
        offered = read("options", "/options")
        for slot in (1, 2):
            order = dice.choice(offered)["order"]
            assert caller.post("/orders", order=order, slot=slot).status_code == 200
        table.close()
        read("report", f"/reports/{turn}")
    view = read("view", "/view")
    assert list(view["court"]["households"]) == [view["state"]]
    assert answered


def test_a_ritual_aimed_afresh_takes_its_old_slot(db):
    table = Table(SHIPPED["infernal"].build(4, "api"))
    ours, *rivals = table.people
    caller = Caller(table.people[ours])
    for rival in rivals[:2]:
        order = {"order": "perform_ritual", "ritual": "audit", "target": rival}
        sheet = caller.post("/orders", order=order).json()
    assert [(each["slot"], each["order"]) for each in sheet["orders"]] == [(1, order)]

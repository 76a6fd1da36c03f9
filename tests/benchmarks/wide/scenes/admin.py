"""The admin's searches, forms, actions and deletions."""

import warnings

from django.core import mail
from django.core.paginator import UnorderedObjectListWarning
from django.test import override_settings
from django.urls import reverse
from django.utils import timezone

from campaign_site.admission.models import Invitation
from campaign_site.campaigns.models import Campaign
from campaign_site.notices.models import Notice
from campaign_site.players.discretion import DiscreetAdmin
from campaign_site.players.models import Player
from campaign_site.press.models import Complaint
from campaign_site.states.models import Seat
from tests.benchmarks.wide import calls
from tests.benchmarks.wide.scenes.accounts import NEW, PASSWORD


def get(route, /, *args, **query):
    return calls.get(f"admin:{route}", *args, **{"who": "operator"} | query)


def post(route, /, *args, **fields):
    return calls.post(f"admin:{route}", *args, **{"who": "operator"} | fields)


def _name(model):
    return f"{model._meta.app_label}_{model._meta.model_name}"


def _act(model, action, rows, **fields):
    """On a page's worth of rows."""
    ticked = list(rows.values_list("pk", flat=True)[: DiscreetAdmin.list_per_page])
    chosen = {"action": action, "_selected_action": ticked}
    return post(f"{_name(model)}_changelist", **chosen, **fields).but(action)


def rows(site):
    Complaint.objects.update(for_operator=True)
    turns = Notice.objects.filter(kind="turn").values_list("pk", flat=True)
    stuck = Notice.objects.filter(pk__in=list(turns[: DiscreetAdmin.list_per_page]))
    stuck.update(attempts=1, due=timezone.now())
    subjects = {
        Campaign: site.long.campaign,
        Player: site.stage.owner,
        Notice: stuck.first(),
        Invitation: Invitation.objects.first(),
        Complaint: Complaint.objects.first(),
        Seat: Seat.objects.first(),
    }
    for model, row in subjects.items():
        name = _name(model)
        yield get(f"{name}_changelist").but("full")
        yield from (get(f"{name}_{page}", row.pk).but("row") for page in ("change", "history"))
        yield post(f"{name}_history", row.pk).as_page()
        # Django keeps this address, which has no name, for old links.
        old = get(f"{name}_change", row.pk).address.removesuffix("change/")
        yield calls.Call("get", "admin:old address", old, "operator", name, status=302)
        if model not in (Complaint, Seat):
            yield post(f"{name}_change", row.pk)
        if model is not Seat:
            yield get(f"{name}_delete", row.pk).but("row")
            yield post(f"{name}_delete", row.pk, post="yes")
            newest = (stuck if model is Notice else model.objects).order_by("-pk")
            yield _act(model, "delete_selected", newest, post="yes")
    for model in (Campaign, Player, Seat):
        yield get(f"{_name(model)}_changelist", q="1").but("search")
    yield post("states_seat_changelist").as_page()
    yield post("admission_invitation_add", name="Friend")
    yield _act(Notice, "try_now", stuck)
    yield from (_act(Complaint, each, Complaint.objects) for each in ("strike_out", "let_stand"))


def frame(site):
    for route, *args in (["index"], ["app_list", "players"]):
        yield post(route, *args).as_page()
    field = {"app_label": "states", "model_name": "seat", "field_name": "player", "term": "1"}
    # No page of ours uses it, so its rows are in no order.
    with warnings.catch_warnings(action="ignore", category=UnorderedObjectListWarning):
        yield get("autocomplete", **field)
    yield get("login").but(status=302)
    yield post("logout").as_page()
    unknown = reverse("admin:index") + "unknown/"
    yield calls.Call("get", "admin:unknown address", unknown, "operator", status=404)
    with override_settings(MAIL_SERVER="the outbox"):
        mail.outbox = []
        test = calls.post("health:test_mail", who="operator", address="owner@example.org")
        yield test.but(proof=lambda _: mail.outbox)

    operator = Player.objects.get(pk=site.stage.people["operator"].pk)
    operator.set_password(PASSWORD)
    operator.save()
    site.sign_in("keeper", operator)
    yield post("login", who="keeper", username=operator.email, password=PASSWORD)
    passwords = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}
    yield post("password_change", who="keeper", **passwords)


SCENES = [rows, frame]

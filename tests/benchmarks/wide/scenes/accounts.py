"""Signing up, in and out; and all that is done to one's own account."""

import re

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress
from allauth.account.utils import user_pk_to_url_str

from campaign_site.notices.models import Notice
from campaign_site.players.models import Player
from campaign_site.players.sessions import SessionStore
from tests.benchmarks.wide import mail
from tests.benchmarks.wide.calls import get, is_attachment, post

PASSWORD, NEW = "a march to the river", "hold it until the thaw"


def _is_signed_out(response):
    return not response.cookies["sessionid"].value


def _goes_home(response):
    return response.url == "/"


def _code_sent():
    text = Notice.objects.filter(kind="written").latest("pk").about["text"]
    return re.search(r"^[A-Z0-9-]{6,}$", text, re.MULTILINE)[0]


def settings(site):
    links, owner = site.stage.links, site.stage.owner
    yield post("players:profile", name="Renamed")
    yield post("heralds:preferences", lead_hours=4)
    yield post("heralds:unsubscribe", links.unsubscribe, who="stranger").but(status=200)
    yield post("calendars:manage")
    yield post("tokens", name="Program").but(status=200)
    yield post("revoke_token", owner.tokens.get().pk)
    yield post("account_email", action_add="", email="new@example.org")
    yield post("account_confirm_email", links.confirm)
    yield post("account_logout").but(proof=_is_signed_out)
    yield post("standing:download").but(status=200, proof=is_attachment)
    yield post("standing:farewell", word="delete")
    yield post("standing:farewell", who="rival", word="delete").but("few campaigns")
    yield post("api:openapi-json").as_page()


def without_a_password(site):
    links = site.stage.links
    yield get("admission:welcome", links.invitation, who="stranger").but(status=302)
    yield post("players:enter", links.sign_in, who="stranger")
    yield get("account_change_password").but("has none", status=302)
    yield post("account_set_password", password1=NEW, password2=NEW)
    EmailAddress.objects.filter(user=site.stage.owner).update(verified=True)
    yield get("account_request_reauthentication_code")
    yield post("account_request_reauthentication_code").then()
    yield get("account_confirm_reauthentication_code")
    yield post("account_confirm_reauthentication_code", code=_code_sent()).but(proof=_goes_home)
    (session := SessionStore()).create()
    site.stage.headers["visitor"] = {"Cookie": f"sessionid={session.session_key}"}
    yield post("account_request_login_code", who="visitor", email="owner@example.org").then()
    yield get("account_confirm_login_code", who="visitor")
    yield post("account_confirm_login_code", who="visitor", code=_code_sent())
    yield mail.latest("written")


def with_a_password(site):
    email, keeper = "keeper@example.org", {"who": "keeper"}
    newcomer = {"name": "Keeper", "email": email, "password1": PASSWORD}
    yield post("account_signup", who="stranger", **newcomer).then()
    player = Player.objects.get(email=email)
    site.sign_in("keeper", player)
    yield post("account_login", who="stranger", login=email, password=PASSWORD)
    yield get("account_reauthenticate", **keeper)
    yield post("account_reauthenticate", password=PASSWORD, **keeper).but(proof=_goes_home)
    yield get("account_change_password", **keeper)
    new = {"password1": NEW, "password2": NEW}
    yield post("account_change_password", oldpassword=PASSWORD, **new, **keeper)
    yield post("account_reset_password", who="stranger", email=email)
    player.refresh_from_db()
    number, key = user_pk_to_url_str(player), default_token_generator.make_token(player)
    yield get("account_reset_password_from_key", number, key, **keeper).but(status=302, stands=True)
    yield get("account_reset_password_from_key", number, "set-password", **keeper).but("form")
    yield post("account_reset_password_from_key", number, "set-password", **new, **keeper)


def dead_ends(site):
    """Routes whose whole work is to say that there is nothing there."""
    for route in ("api:api-root", "no_shortcuts"):
        yield get(route).but(status=404)
        yield post(route).as_page(404)


SCENES = [settings, without_a_password, with_a_password, dead_ends]

"""Every route, by GET and POST, as each kind of person."""

from django.core import mail
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign_site.notices.models import Notice
from campaign_site.notices.tasks import deliver
from tests.site.access import rules
from tests.site.access.stage import DRAFT, FAR_LEGION, LETTER, MARK, NOTE
from tests.site.access.walking import addresses, ask, reader_of, routes
from tests.site.api.callers import CALLS
from tests.site.api.scenes import BRIGADES, DEED, in_days
from tests.site.crowds import chatter, crowd

JSON = "application/json"
KNOWN_TO = {
    NOTE: rules.OWNER,
    DRAFT: rules.OWNER,
    LETTER: rules.OWNER | rules.ALLY,
    FAR_LEGION: rules.OWNER | rules.ALLY | rules.UMPIRE,
}
# What opening a page may change: whether its reader's messages are unread.
READ_MARKS = {"press:conversation", "press:reported", "api:conversation", "api:send"}
OWN_ROWS = {"press:note", "revoke_token", "arena:begin", "arena:leave", "arena:come_back"}
POSTED_AS = {"orders": "give", "conversation": "send", "appeals": "appeal", "motions": "move"}


def api_body(operation, table):
    turn, seal, date = {"turn_id": table.turn.pk}, {"seal": "0"}, {"date": in_days(3)}
    bodies = {
        "send": CALLS["send"][-1],
        "deploy": turn | {"brigades": BRIGADES},
        "choose": turn | {"round": 1, "choice": {"choice": "gain"}},
        "result": seal | {"winner": "draw"},
        "confirm": seal,
        "dispute": seal | {"objection": "Words"},
        "book": date,
        "answer_date": date | {"agree": True},
        "appeal": DEED | {"battle": getattr(table, "key", "")},
        "move": turn | {"kind": "extend", "extension": "1 day", "reason": "Words"},
        **{name: {"aye": True} for name in ("vote", "vote_on_appeal")},
    }
    return bodies.get(operation) or turn | (CALLS.get(operation, [{}])[-1] or {})


def sound_body(stage, name, table):
    """Enough for a refusal to be about who is asking."""
    if name.startswith("api:"):
        return api_body(POSTED_AS.get(name[4:], name[4:]), table), JSON
    if name == "editor:save":
        return {"base": stage.draft.stamp, "stamp": "0" * 32}, JSON
    said = {"turn": table.turn.pk, "seat": table.sitting.seats[0].pk, "text": "Words"}
    return [said | {"motion": stage.motion.pk, "aye": "True"}]


def is_admitted(response):
    if response.status_code == 302 and not response.wrote:
        return not response.url.startswith((reverse("account_login"), reverse("admin:login")))
    return response.status_code not in (401, 403, 404, 405)


def faults_in(response, who, name, method, table):
    status, body = response.status_code, b"" if response.streaming else response.content
    if status >= 500:
        yield "fails"
    if response.wrote and (status >= 400 or (method == "get" and name not in READ_MARKS)):
        yield f"writes to {response.wrote}"
    if response.wrote and name in OWN_ROWS and who != "owner":
        yield "changes what is the owner's"
    if "private" not in response["Cache-Control"]:
        yield "may be kept by a shared cache"
    if "no-store" not in response["Cache-Control"] and "Cookie" not in response.get("Vary", ""):
        yield "may be kept for the browser's next user"
    if "default-src 'self'" not in response["Content-Security-Policy"]:
        yield "has no content security policy"
    if MARK.encode() in body and "ml" in response["Content-Type"]:
        yield "lets a name be markup"
    if not table.campaign.is_over:
        secrets = KNOWN_TO | {table.campaign.seed: rules.NOBODY}
        for secret, knowers in secrets.items():
            if who not in knowers and secret.lower().encode() in body.lower():
                yield f"shows {secret}"


def test_every_route_has_a_rule():
    assert {name for name, _ in routes() if not name.startswith("admin:")} == set(rules.RULES)


def test_each_route_admits_whom_its_rule_names_and_shows_them_only_their_own(stage):
    found = []
    for name, address, table in addresses(stage):
        for method, body in (("get", ()), ("post", sound_body(stage, name, table))):
            admitted = set()
            for who in stage.headers:
                response = ask(stage, who, method, address, *body)
                admitted |= {who} if is_admitted(response) else set()
                faults = faults_in(response, who, name, method, table)
                found += [f"{method} {name} as {who} {fault}" for fault in faults]
            if name.startswith("admin:"):
                # Signing out leads anyone to the admin's door.
                wrong = admitted - rules.OPERATOR if name != "admin:logout" else None
            else:
                wrong = admitted ^ rules.RULES[name][method]
            found += [f"{method} {name} is wrong for {sorted(wrong)}"] if wrong else []
    assert not found, "\n".join(found)


def test_no_mail_lets_a_name_be_markup(stage):
    Notice.objects.exclude(player__in=[stage.owner, stage.people["ally"]]).delete()
    Notice.objects.update(due="2000-01-01T00:00Z")
    deliver()
    pages = "".join(html for message in mail.outbox for html, _ in message.alternatives)
    assert MARK not in pages
    assert "&lt;" + MARK[1:] in pages


def queries_by_route(stage):
    """All of them: `counted` would overlook a player fetched for each row."""
    found = {}
    for name, address, _ in addresses(stage):
        if who := reader_of(name):
            with CaptureQueriesContext(connection) as statements:
                ask(stage, who, "get", address)
            found[name] = len(statements)
    return found


def test_no_page_makes_more_queries_for_more_rows(stage):
    chatter(stage.open, stage.owner, messages=25)
    crowd(stage.owner, players=8, campaigns=4, own=4)
    few = queries_by_route(stage)
    chatter(stage.open, stage.owner, messages=500)
    crowd(stage.owner, players=60, campaigns=40, own=40)
    many = queries_by_route(stage)
    assert {name: (few[name], many[name]) for name in few if many[name] > few[name]} == {}

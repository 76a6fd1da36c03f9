"""Every route that the resolver knows, and an address for it on the stage."""

import re
from contextlib import contextmanager
from fnmatch import fnmatchcase
from typing import NamedTuple

from django.contrib import admin
from django.db import connection, transaction
from django.urls import get_resolver, reverse

from tests.site.access import rules
from tests.site.duels.challenges import USHER
from tests.site.press.talking import RUSSIA, WATCHING

# Rate limits, sessions and the count of a token's calls.
BOOKKEEPING = re.compile(r" (cache|django_session)$|^UPDATE +api_token")


class Route(NamedTuple):
    name: str
    parameters: tuple[str, ...]


def routes(resolver=None, prefix="", inherited=()):
    """Only the admin has patterns with no name: redirects, behind its one door."""
    for each in (resolver or get_resolver()).url_patterns:
        parameters = (*inherited, *each.pattern.regex.groupindex)
        if hasattr(each, "url_patterns"):
            inner = f"{prefix}{each.namespace}:" if each.namespace else prefix
            yield from routes(each, inner, parameters)
        elif each.name or prefix != "admin:":
            yield Route(f"{prefix}{each.name}", parameters)


def _subjects(s):
    """By route, the campaign and the parameters. Later lines add to earlier ones."""
    gathering = {"table": s.gathering, "token": s.gathering.campaign.invitation}
    rival = {"seat": s.open.seat("austria").pk}
    appealed = {"table": s.fought, "petition": s.petition.pk}
    return {
        "*": {"table": s.open, "number": 1, "turn": 1, "channel": RUSSIA},
        "lobby:*": gathering | {"chapter": "map"},
        "play:canton": {"query": {"id": "brest"}},
        "play:forecast_marches": {"table": s.voting, "query": {"legion": "guard"}},
        "tabletop:*": {"key": s.open.key},
        "tabletop:fought": {"table": s.fought, "turn": 2, "key": s.fought.key},
        "tabletop:vote": appealed,
        "tabletop:rule": appealed,
        "encounters:*": {"table": s.twist, "opened": 1, "key": s.contest.id},
        "encounters:battle": {"table": s.zones, "turn": 2, "key": s.zones.key},
        "api:*": {"key": s.open.key},
        "api:zones": {"table": s.zones},
        "api:deploy": {"table": s.zones, "key": s.zones.key},
        "api:standoffs": {"table": s.twist},
        "api:choose": {"table": s.twist, "key": s.contest.id},
        "api:*appeal*": appealed,
        "api:count": appealed,
        "api:motions": {"table": s.voting},
        "api:move": {"table": s.voting},
        "api:vote": {"table": s.voting, "motion": s.motion.pk},
        "press:note": {"key": s.note.key},
        "press:report": {"key": s.message},
        "press:settle": {"key": s.complaint.key},
        "press:watch": {"token": WATCHING},
        "umpire:*": {"token": s.summons.token, "query": rival | {"legion": "guard"}},
        "cover:*": {"table": s.voting, "query": {"seat": s.voting.seat("austria").pk}},
        "cover:clock": {"table": s.open},
        "court:*": {"table": s.court, "query": {"spell": s.spell, "rival": "prussia"}},
        "duels:*": {"table": s.court, "rival": "prussia", "praetor": USHER},
        "chronicle:*": {"table": s.over, "token": s.share.token, "part": "picture"},
        "editor:*": {"pk": s.draft.pk, "digest": s.draft.picture_id},
        "editor:state": {"query": {"id": "france"}},
        "editor:legion": {"query": {"id": "guard"}},
        "editor:forces": {"upload": s.uploads["forces"]},
        "editor:regions": {"upload": s.uploads["regions"]},
        "arena:*": {"code": s.game.code, "kind": "zones"},
        "rulebook:*": {"briefing": "infernal", "chapter": "battles"},
        "standing:*": {"pk": s.owner.pk},
        "calendars:feed": {"token": s.links.feed},
        "players:enter": {"token": s.links.sign_in},
        "admission:welcome": {"token": s.links.invitation},
        "heralds:unsubscribe": {"token": s.links.unsubscribe},
        "revoke_token": {"pk": s.owner.tokens.get().pk},
        "account_*": {"key": s.links.confirm, "uidb36": "1"},
        "admin:*": {"app_label": "players", "content_type_id": 0, "object_id": 0},
        **{
            f"admin:{model._meta.app_label}_{model._meta.model_name}_*": {"object_id": row.pk}
            for model in admin.site._registry
            if (row := model.objects.first())
        },
    }


def addresses(stage):
    """Each route's name, address and campaign."""
    subjects = _subjects(stage)
    for name, parameters in routes():
        given = {}
        for pattern, more in subjects.items():
            given |= more if fnmatchcase(name, pattern) else {}
        table = given["table"]
        given |= {"slug": table.campaign.slug, "table": "rating"}
        kwargs = {each: given[each] for each in parameters}
        yield name, reverse(name, kwargs=kwargs, query=given.get("query")), table


def reader_of(name, method="get"):
    """The first of a player, the umpire and the operator whom a route admits, if it admits any."""
    admitted = rules.OPERATOR if name.startswith("admin:") else rules.RULES[name][method]
    return next((who for who in ("owner", "umpire", "operator") if who in admitted), None)


@contextmanager
def noting_writes():
    """Yields a set that is filled with the tables changed, less the bookkeeping."""
    wrote = set()

    def note(execute, sql, *rest):
        result = execute(sql, *rest)
        # SQLite counts no rows for an insertion that returns them.
        changes = sql.startswith(("UPDATE", "DELETE")) and rest[-1]["cursor"].rowcount
        statement = " ".join(sql.split('"')[:2])
        if (changes or sql.startswith("INSERT")) and not BOOKKEEPING.search(statement):
            wrote.add(statement)
        return result

    with connection.execute_wrapper(note):
        yield wrote


def ask(stage, who, method, address, *body, **options):
    """The response, with all that it did undone. `wrote` lists the tables that it changed."""
    stage.client.cookies.clear()
    with transaction.atomic(), noting_writes() as wrote:
        response = getattr(stage.client, method)(
            address, *body, headers=stage.headers[who], **options
        )
        transaction.set_rollback(True)
    response.wrote = wrote
    return response

"""Secrets to change, and what to ignore when comparing pages."""

import re

from msgspec.structs import replace

PAGES = ["game", "choose", "diplomacy", "report", "boards", "about", "needs", "resign", "terrain"]


# Tokens that are random, and row ids, which PostgreSQL does not reuse after a rollback.
NOISE = re.compile(r'(name="(?:csrfmiddlewaretoken|turn)" value="|pulse=)\w+')


def change_legion(legion, **fields):
    return lambda table: table.rewrite(lambda w: w.place(replace(w.legions[legion], **fields)))


HIDDEN = {
    "men": change_legion("cossacks", men=3_000, infernal=9, name="Tartars"),
    "place": change_legion("grenadiers", canton="krakow"),
    "full strength": change_legion("hussars", full=30_000),
    "existence": lambda table: table.rewrite(lambda world: world.remove("grenadiers")),
    "owner": lambda table: table.rewrite(lambda world: world.owners.update(brno="russia")),
    "orders": lambda table: table.russia.march("cossacks", "lviv", "krakow"),
    "failed orders": lambda table: table.austria.order("leave_alliance"),
}

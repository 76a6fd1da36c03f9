"""The pages that need nothing under way, from the URLconf: each tried wherever it might show."""

from fnmatch import fnmatchcase

from django.urls import resolve, reverse

from campaign_site.press.parties import PUBLIC, party_of_state
from campaign_site.rulebook.contents import CHAPTERS
from tests.benchmarks.wide.calls import Call, get
from tests.benchmarks.wide.places import Place
from tests.site.access import rules
from tests.site.access.walking import addresses, reader_of

LAST = 10**6
# A route with any other parameter needs a scene.
KNOWN = {"slug", "number", "turn", "channel", "chapter", "kind"}


def pages(site):
    """A campaign's pages and a briefing's are never timed on the stage, where they are small."""
    places = [Place(site, name) for name in ("long", "europe", "hexes", "ended")]
    for name, address, _ in addresses(site.stage):
        if not (who := reader_of(name)):
            continue
        given = resolve(address.partition("?")[0]).kwargs
        if "slug" in given:
            calls = (c for at in places if given.keys() <= KNOWN for c in _at(at, name, who, given))
        elif name.startswith("editor:") and "pk" in given:
            calls = _in_the_editor(site, name) if given.keys() == {"pk"} else ()
        else:
            calls = [Call("get", name, address, who, "address" * bool(given))]
        yield from (call._replace(tried=True) for call in calls)
    yield get("standing:leaderboard", page=LAST).but("last page")
    yield get("lobby:home", who="stranger").but("stranger")
    yield get("lobby:home", who="umpire").but("umpire")
    for chapter in CHAPTERS[1:]:
        yield get("rulebook:shipped", "infernal", chapter.slug).but(chapter.slug, tried=True)


def _queries(at, name):
    legion = at.legion.id
    queries = {
        "play:canton": [{"id": at.legion.canton}],
        "play:choose": [
            {},
            {"legion": legion},
            {"legion": legion, "to": at.near},
            {"legion": legion, "menu": "forced_march"},
            *({"menu": menu} for menu in ("declare_war", "offer_peace", "propose_alliance")),
        ],
        "play:forecast_marches": [{"legion": legion}],
        "play:far": [{"legion": legion, "to": at.far}],
        "play:boards": [{}, {"page": LAST}],
        "umpire:log": [{}, {"page": LAST}],
        "tabletop:battles": [{}, {"page": LAST}],
        "api:options": [{}, {"legion": legion}],
        "court:aim": [{"spell": at.site.stage.spell}],
        "court:quote": [{"turn": at.turn.pk, "order": '{"order": "demand_tribute"}'}],
        "umpire:legion": [{"legion": legion}],
        "umpire:*": [{"seat": at.rival.pk}],
        "*": [{}],
    }
    return next(each for pattern, each in queries.items() if fnmatchcase(name, pattern))


def _at(at, name, reader, given):
    """As its first reader, and where there is most to see also as the umpire, who sees all."""
    ours = {"slug": at.slug, **dict.fromkeys(("number", "turn"), at.turn.number - 1)}
    kwargs = {key: ours.get(key, value) for key, value in given.items() if key != "kind"}
    channels = {"public": PUBLIC, "private": party_of_state(at.rival.state.key)}
    variants = {word: {"channel": each} for word, each in channels.items() if "channel" in given}
    variants = variants or {" ".join(sorted(kwargs.keys() - {"slug"})): {}}
    umpires = {"umpire"} & rules.RULES[name]["get"] if at.name in ("long", "hexes") else set()
    for who in sorted({reader} | umpires):
        for variant, more in variants.items():
            for query in _queries(at, name):
                asked = (key for key in query if key in ("legion", "to", "page"))
                words = [at.name, who * (who != reader), variant, *asked, query.get("menu")]
                address = reverse(name, kwargs=kwargs | more, query=query)
                yield Call("get", name, address, who, " ".join(filter(None, words)))


def _in_the_editor(site, name):
    briefing = site.desk.briefing
    subject = {"editor:state": briefing.states[0], "editor:legion": briefing.legions[0]}.get(name)
    yield get(name, site.desk.pk, **{"id": subject.id} if subject else {}).but("hexes")

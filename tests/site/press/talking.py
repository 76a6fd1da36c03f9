"""Saying things, and walking every page that someone can reach."""

import re
from html import unescape
from urllib.parse import urlsplit

from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from campaign_site.campaigns.models import Campaign
from campaign_site.journal.visits import Visit
from campaign_site.press.reading import read
from tests.site.campaigns import Person, Table, road_briefing

WATCHING = "w" * 32
FRANCE, AUSTRIA, RUSSIA = "state-france", "state-austria", "state-russia"


def arrange(table, **fields):
    Campaign.objects.filter(pk=table.campaign.pk).update(**fields)
    table.campaign.refresh_from_db()
    return table


def allied(**options):
    """Austria and Russia against France."""
    return Table(road_briefing(alliances=[["austria", "russia"]]), **options)


def say(person, channel, text, **more):
    return person.post("press:conversation", channel, text=text, **more)


def visit_of(person):
    return Visit(person.table.sitting, person.player)


def heard(person, channel):
    return [message.text for message in read(visit_of(person), channel).messages]


def latest_key(person, channel):
    return read(visit_of(person), channel).messages[-1].key


def spectator(table, *, signed_in=False):
    person = table.stranger()
    if not signed_in:
        person.client = Client()
    arrange(table, watching=WATCHING)
    person.get("press:watch", WATCHING)
    return person


def poll_of(person, page="play:game"):
    """The address that the page, opened now, asks for news."""
    return unescape(re.search(r'class="pulse" hidden hx-get="([^"]+)"', person.read(page))[1])


def poll(person, address):
    return person.client.get(address, headers={"HX-Request": "true"})


def replace_player(table, command, newcomer):
    seat = {"seat": table.seat(command).pk}
    table.umpire.post("umpire:replace", query=seat, by="link", bot="plain", reason="Ill", token="r")
    token = table.campaign.summonses.get(**seat).token
    assert newcomer.post("umpire:summons", token).status_code == 302
    return Person(table, newcomer.player)


def routes(resolver, prefix="", inherited=()):
    """The name and the parameters of every URL in a namespace, but the admin's."""
    for each in resolver.url_patterns:
        parameters = [*inherited, *each.pattern.regex.groupindex]
        if not isinstance(each, URLResolver):
            if prefix and each.name:
                yield prefix + each.name, parameters
        elif each.namespace != "admin":
            inner = f"{prefix}{each.namespace}:" if each.namespace else prefix
            yield from routes(each, inner, parameters)


def addresses(table, **values):
    """An address for every route, by name. Parameters that are not given are 1."""
    values["slug"] = table.campaign.slug
    for name, parameters in routes(get_resolver()):
        yield name, reverse(name, kwargs={each: values.get(each, 1) for each in parameters})


def walk(person, starts):
    """The response to each of these addresses, and to every link that leads on from them."""
    found, waiting = {}, list(starts)
    while waiting:
        if (address := waiting.pop()) in found:
            continue
        response = found[address] = person.client.get(address)
        if response.status_code == 302:
            links = [response.url]
        elif response.get("Content-Type", "").startswith("text/html"):
            links = re.findall(r'(?:href|hx-get)="([^"#]+)', response.text)
        else:
            continue
        for link in map(unescape, links):
            link = urlsplit(address).path + link if link.startswith("?") else link
            # The order menus branch into every route of every legion.
            if link.startswith("/campaigns/") and "/orders/?" not in link:
                waiting.append(link)
    return found

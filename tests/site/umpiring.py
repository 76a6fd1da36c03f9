"""Ruling through the console's own forms."""

from html import unescape

from django.core import mail

from campaign_site.notices.tasks import deliver


def opened(person, name, **query):
    """What a ruling's form would send if nothing were typed but a reason."""
    response = person.get(f"umpire:{name}", **query)
    assert response.status_code == 200, response.text
    values = {field.name: field.value() for field in response.context["form"]}
    return {k: v for k, v in values.items() if v is not None} | {"reason": "Fair is fair"}


def send(person, name, data, **query):
    return person.post(f"umpire:{name}", query=query, **data)


def rule(person, name, /, query=None, **typed):
    """Presses the button twice."""
    data = opened(person, name, **query or {}) | typed
    for _ in range(2):
        response = send(person, name, data, **query or {})
        assert response.status_code == 302, response.context["form"].errors


def refusal(person, name, /, query=None, **typed):
    response = send(person, name, opened(person, name, **query or {}) | typed, **query or {})
    assert response.status_code == 422
    return unescape(response.text)


def log_of(person):
    return unescape(person.read("umpire:log"))


def mail_to(person):
    """Subject and text of each letter, with its lines joined."""
    deliver()
    letters = (each for each in mail.outbox if each.to == [person.player.email])
    return [" ".join(f"{each.subject} {each.body}".split()) for each in letters]

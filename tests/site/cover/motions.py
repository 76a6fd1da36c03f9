"""Calling a vote, and casting one."""

from campaign_site.cover.models import Motion


def move(person, kind, query=None, **typed):
    """Presses the button twice."""
    form = person.get(f"cover:{kind}", **query or {}).context["form"]
    data = {field.name: field.value() for field in form} | {"reason": "Flu"} | typed
    for _ in range(2):
        assert person.post(f"cover:{kind}", query=query, **data).status_code == 302


def vote(person, aye=True):
    return person.post("cover:vote", motion=Motion.objects.latest("pk").pk, aye=aye or "")

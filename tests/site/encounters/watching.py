"""All that a player is sent during an encounter."""

from django.core import mail

from campaign_site.notices.tasks import deliver
from tests.site.hiding import NOISE

PAGES = ["play:game", "play:report", "play:needs", "play:boards", "encounters:list"]


def sent_to(table, person, page, posts, meddle):
    """Every page, answer and mail, once a rival has done something. It is then rolled back."""
    with table.supposing():
        mail.outbox.clear()
        assert all(response.status_code == 302 for response in meddle())
        responses = [person.get(name) for name in PAGES]
        responses += [person.get(*page), person.get(*page, showing="open"), person.client.get("/")]
        responses += [person.get("play:pulse", headers={"HX-Request": "true"})]
        responses += [person.post(*page, **fields) for fields in posts]
        responses += [person.get(*page)]
        deliver()
    letters = [(m.subject, m.body) for m in mail.outbox if m.to == [person.player.email]]
    return [
        (r.status_code, sorted(r.headers), NOISE.sub(r"\1", r.text)) for r in responses
    ], letters

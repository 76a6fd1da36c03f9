"""The box that messages and notes are written in."""

from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.html import format_html_join

from campaign_site.campaigns.models import new_secret
from campaign_site.campaigns.refusals import RefusedError
from campaign_site.cantons.charts import CHARTS_KEPT, load_chart
from campaign_site.journal.visits import Visit
from campaign_site.press.markup import LONGEST


class Draft(NamedTuple):
    text: str = ""
    refusal: str = ""
    status: HTTPStatus = HTTPStatus.OK


def submitted(request: HttpRequest, save: Callable[[str, str], object]) -> Draft:
    """Saves a POST's text and token. What is refused stays in the box."""
    text = request.POST.get("text", "")
    try:
        save(text, request.POST.get("token", ""))
    except RefusedError as error:
        return Draft(text, str(error), error.status)
    return Draft()


@lru_cache(maxsize=CHARTS_KEPT)
def _cantons(map_id: str) -> dict[str, str]:
    names = sorted({canton.name for canton in load_chart(map_id).board.cantons.values()})
    return {"first": names[0], "options": format_html_join("", "<option>{}</option>", zip(names))}


def box(visit: Visit, draft: Draft) -> dict[str, object]:
    """The context of press/box.html."""
    cantons = _cantons(visit.campaign.map_id)
    return {"draft": draft, "token": new_secret(), "longest": LONGEST, "cantons": cantons}

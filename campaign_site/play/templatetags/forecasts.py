from django import template

from campaign_site.play.foresight import Foreseen, Foresight, percent
from campaign_site.reports.accounts import Account

register = template.Library()
register.filter(percent)


@register.simple_tag(takes_context=True)
def foresee(context: template.Context, account: Account, slot: int | None) -> Foreseen:
    """An order on offer. Those of one page share the closings that come before them."""
    if "foresight" not in context.render_context:
        context.render_context["foresight"] = Foresight(context["desk"])
    foresight: Foresight = context.render_context["foresight"]
    return foresight.of(account, slot)

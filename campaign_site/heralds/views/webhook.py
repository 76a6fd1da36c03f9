from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign_site.campaigns.refusals import TooOftenError
from campaign_site.heralds.forms import WebhookForm
from campaign_site.heralds.models import Webhook
from campaign_site.heralds.posting import subscribe
from campaign_site.heralds.tasks import post_news
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import page
from campaign_site.players.access import within_limit
from campaign_site.waking import wake


@campaign_page
def webhook(request: HttpRequest, visit: Visit) -> HttpResponse:
    """An umpire who holds a seat may set it too, since it is told no secret."""
    if not visit.is_umpire or visit.campaign.solo:
        raise PermissionDenied
    current = Webhook.objects.filter(campaign=visit.campaign)
    form = WebhookForm(request.POST or None)
    if "remove" in request.POST:
        current.delete()
        messages.success(request, "Nothing more will be posted.")
    elif not form.is_valid():
        return page(request, visit, "heralds/webhook.html", form=form, webhook=current.first())
    elif within_limit(request, "webhook"):
        subscribe(visit.sitting, form.cleaned_data["address"])
        wake(post_news)
        messages.success(request, "Saved. The first post is on its way.")
    else:
        raise TooOftenError("You have changed webhooks too often. Try again in an hour.")
    return redirect(visit.url("heralds:webhook"))

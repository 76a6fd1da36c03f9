from django import template
from django.conf import settings
from django.urls import reverse

from campaign_site.campaigns.models import Campaign

register = template.Library()


@register.filter
def watching_link(campaign: Campaign) -> str:
    return settings.SITE_URL + reverse("press:watch", args=[campaign.slug, campaign.watching])

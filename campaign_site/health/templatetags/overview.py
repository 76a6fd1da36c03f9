from django import template
from django.conf import settings
from django.db import connection

from campaign_site import __version__
from campaign_site.health.report import report
from campaign_site.installation import COMMAND

register = template.Library()


@register.simple_tag
def overview() -> dict[str, object]:
    """For the admin's front page: the site's health, and how it is set up."""
    return report() | {
        "version": __version__,
        "command": COMMAND,
        "address": settings.SITE_URL,
        "data": settings.DATA,
        "database": connection.display_name,
        "has_workers": bool(settings.REDIS_URL),
        "by_invitation": settings.BY_INVITATION,
        "play_now": settings.PLAY_NOW,
        "mail_server": settings.MAIL_SERVER,
        "sender": settings.DEFAULT_FROM_EMAIL,
    }

from django import template

from campaign_site.tabletop.engagements import open_battles
from campaign_site.tabletop.hearings import open_hearings

register = template.Library()
register.simple_tag(open_battles)
register.simple_tag(open_hearings)

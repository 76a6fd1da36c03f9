import calendar

from django import template
from django.utils.text import get_text_list

from campaign_site.campaigns.forms import spelt
from campaign_site.campaigns.schedule import Schedule

register = template.Library()


@register.filter
def pace(schedule: Schedule) -> str:
    """As in "2 days a turn", or "Mon and Thu at 20:00, London time"."""
    if not schedule.times:
        return f"{spelt(schedule.length)} a turn" if schedule.length else "no deadline"
    names = [calendar.day_abbr[day] for day in schedule.weekdays]
    days = "every day" if len(names) == len(calendar.day_abbr) else get_text_list([*names], "and")
    times = get_text_list([f"{at:%H:%M}" for at in schedule.times], "and")
    area, _, place = schedule.zone.rpartition("/")
    zone = f"{place.replace('_', ' ')} time" if area else place
    return f"{days} at {times}, {zone}"

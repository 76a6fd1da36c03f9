"""Three months of one campaign, hour by hour, with every deadline and mail written out."""

from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

from campaign_site.campaigns.schedule import Holiday, Schedule
from campaign_site.heralds.tasks import plan_reminders
from campaign_site.journal.models import Step
from campaign_site.notices.tasks import deliver
from campaign_site.turns.tasks import sweep
from campaign_site.umpire.models import Summons
from tests.drills.processes import Postbox
from tests.site.campaigns import Table, road_briefing
from tests.site.cover.motions import move, vote
from tests.site.heralds.stand_ins import prefer

START = datetime(2027, 2, 1, 12, tzinfo=UTC)
SUNDAY_EVENINGS = Schedule(
    weekdays=(6,),
    times=(time(20),),
    zone="Europe/London",
    holidays=(Holiday(date(2027, 4, 4), date(2027, 4, 4)),),
)
PLAYERS = {
    "france": ("Fay", "Europe/London"),
    "austria": ("Ann", "America/New_York"),
    "russia": ("Ivan", "Asia/Tokyo"),
    "substitute": ("Sam", "Australia/Sydney"),
}

# In UTC. London's clocks go forward on 28 March, the club is shut on 4 April, and the substitute
# who comes on 7 April is owed a full week.
DEADLINES = [
    *("07 Feb 20:00", "14 Feb 20:00", "21 Feb 20:00", "28 Feb 20:00"),
    *("07 Mar 20:00", "14 Mar 20:00", "21 Mar 20:00", "28 Mar 19:00"),
    *("18 Apr 19:00", "25 Apr 19:00", "02 May 19:00"),
]

# Every mail, on its reader's own clock. Austria's reminders wait for her quiet hours to end, and
# stop for her holiday; Russia takes his reports in a digest, and falls silent in March.
MAIL = Path(__file__).with_name("season.txt")


def monday(table, people, day):
    """France is always ready. The others give an order, but never press Ready."""
    people["france"].ready()
    if not date(2027, 2, 22) <= day < date(2027, 3, 8):
        people["austria"].order("muster", legion="hussars")
    if day < date(2027, 3, 15) or day > date(2027, 4, 7):
        people["russia" if day.month < 4 else "substitute"].order("muster", legion="cossacks")


def noon(table, people, day):
    if day == date(2027, 2, 22):
        people["austria"].post("cover:holiday", back="2027-03-08")
    elif day == date(2027, 3, 8):
        people["austria"].post("cover:back")
    elif day == date(2027, 3, 30):
        move(people["france"], "reassign", {"seat": table.seat("russia").pk})
    elif day == date(2027, 3, 31):
        vote(people["austria"])
    elif day == date(2027, 4, 7):
        people["substitute"].client.post(Summons.objects.get().get_absolute_url())
    if day.weekday() == 0:
        monday(table, people, day)


def test_a_season_keeps_every_deadline_and_sends_every_mail(clock, settings):
    clock.move_to(START)
    briefing = road_briefing(wars=[], settings={"last_turn": len(DEADLINES), "overtime": 0})
    table = Table(briefing, founder_plays="france", start=False, name="Spring")
    table.campaign.set_schedule(SUNDAY_EVENINGS)
    people = table.people | {"substitute": table.stranger()}
    for name, person in people.items():
        person.player.name, person.player.time_zone = PLAYERS[name]
        person.player.save()
    prefer(people["austria"], quiet_from=22, quiet_until=7)
    prefer(people["russia"], turns="digest")
    table.umpire.post("lobby:start")

    readers = {person.player.email: name for name, person in people.items()}
    received = defaultdict(list)
    with Postbox() as postbox:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", postbox.port
        for hour in range(92 * 24):
            clock.move_to(now := START + timedelta(hours=hour))
            if now.hour == 12:
                noon(table, people, now.date())
            for task in (sweep, plan_reminders, deliver):
                task()
            while postbox.letters:
                letter = postbox.letters.pop(0)
                reader = readers[letter["To"]]
                local = now.astimezone(people[reader].player.zone)
                received[reader].append(f"{local:%d %b %H:%M} {letter['Subject']}")

    closings = Step.objects.filter(kind="turn").order_by("number")
    assert [f"{step.taken:%d %b %H:%M}" for step in closings] == DEADLINES
    told = "\n\n".join("\n".join([f"[{reader}]", *received[reader]]) for reader in PLAYERS)
    assert told == MAIL.read_text().strip()

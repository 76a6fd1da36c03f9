"""The clock, which an umpire keeps even when seated. All of it is public."""

from datetime import timedelta
from typing import Any

from django import forms
from django.utils import timezone

from campaign_site.campaigns.forms import ScheduleForm
from campaign_site.campaigns.refusals import RefusedError
from campaign_site.campaigns.templatetags.schedules import pace
from campaign_site.journal.models import Turn
from campaign_site.journal.visits import Visit
from campaign_site.judging.act import Act
from campaign_site.reports.templatetags.wording import duration, listed
from campaign_site.turns import clock

UNITS = {"hours": timedelta(hours=1), "days": timedelta(days=1), "minutes": timedelta(minutes=1)}


class ClockAct(Act):
    secret = False

    def __init__(self, visit: Visit, *args: Any, **kwargs: Any) -> None:
        if visit.turn.setting == Turn.Setting.VOTED and not visit.is_impartial:
            raise RefusedError(
                "The players have voted on this turn's clock, so only another vote can change it."
            )
        super().__init__(visit, *args, **kwargs)


class CloseNow(ClockAct):
    lead = "Every saved order runs, whether or not its player is ready."
    button = "Close the turn"
    template = "umpire/close.html"

    def prepare(self) -> None:
        self.title = f"Close turn {self.visit.turn.number} now"

    @property
    def is_early(self) -> bool:
        """Whether the silent are spared a miss. A seated founder cannot mark a rival absent."""
        turn = self.visit.turn
        has_time = turn.deadline and (turn.paused or turn.deadline > timezone.now())
        return bool(has_time) or not self.visit.is_impartial

    def rule(self) -> str:
        setting = Turn.Setting.CUT_SHORT if self.is_early else Turn.Setting.CLOSED
        clock.close_now(self.sitting, setting)
        return self.log(f"Turn {self.visit.turn.number} is closed by the umpire.")


class Extend(ClockAct):
    title = button = "Extend the deadline"
    lead = "The turn still closes as soon as all are ready. To stop that too, pause."

    amount = forms.IntegerField(label="By", min_value=1, max_value=365, initial=24)
    unit = forms.ChoiceField(choices=[(unit, unit) for unit in UNITS])

    def rule(self) -> str:
        by = self.cleaned_data["amount"] * UNITS[self.cleaned_data["unit"]]
        clock.extend(self.sitting, by)
        return self.log(f"Turn {self.visit.turn.number} is extended by {duration(by)}.")


class Pause(ClockAct):
    title = button = "Pause the clock"
    lead = "Players can still give orders, but no turn closes until you resume."

    def rule(self) -> str:
        clock.pause(self.sitting)
        return self.log("The clock is paused.")


class Resume(ClockAct):
    title = button = "Resume the clock"
    lead = (
        "The turn gets back the time it had left or, with fixed times, runs to the next of them. "
        "It gets no less than the shortest turn."
    )

    def rule(self) -> str:
        clock.resume(self.sitting)
        return self.log("The clock is running again.")


class Reschedule(ClockAct, ScheduleForm):
    title = button = "Change the schedule"
    lead = "The open turn may get more time by it, but never less."
    template = "umpire/schedule.html"
    before_start = True

    def prepare(self) -> None:
        schedule = self.visit.campaign.schedule
        self.initial = self.showing(schedule) | dict(self.initial)
        if not schedule and self.visit.player:
            self.initial["zone"] = self.visit.player.time_zone

    def rule(self) -> str:
        schedule = self.schedule
        clock.reschedule(self.sitting, schedule)
        terms = [f"The schedule is now {pace(schedule)}."]
        if schedule:
            terms.append(f"The shortest turn is {duration(schedule.shortest_turn)}.")
        if schedule.holidays:
            terms.append(f"Holidays: {listed(schedule.holidays)}.")
        return self.log(" ".join(terms))

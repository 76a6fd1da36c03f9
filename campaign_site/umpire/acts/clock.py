"""The clock, which an umpire keeps even when seated. All of it is public."""

from datetime import timedelta

from django import forms

from campaign_site.reports.templatetags.wording import duration
from campaign_site.turns import clock
from campaign_site.umpire.acts.act import Act

UNITS = {"hours": timedelta(hours=1), "days": timedelta(days=1), "minutes": timedelta(minutes=1)}


class CloseNow(Act):
    lead = "Every saved order runs, whether or not its player is ready."
    button = "Close the turn"
    template = "umpire/close.html"
    secret = False

    def prepare(self) -> None:
        self.title = f"Close turn {self.visit.turn.number} now"

    def rule(self) -> str:
        clock.close_now(self.sitting)
        return self.log(f"Turn {self.visit.turn.number} is closed by the umpire.")


class Extend(Act):
    title = button = "Extend the deadline"
    lead = "The turn still closes as soon as all are ready. To stop that too, pause."
    secret = False

    amount = forms.IntegerField(label="By", min_value=1, max_value=365, initial=24)
    unit = forms.ChoiceField(choices=[(unit, unit) for unit in UNITS])

    def rule(self) -> str:
        by = self.cleaned_data["amount"] * UNITS[self.cleaned_data["unit"]]
        clock.extend(self.sitting, by)
        return self.log(f"Turn {self.visit.turn.number} is extended by {duration(by)}.")


class Pause(Act):
    title = button = "Pause the clock"
    lead = "Players can still give orders, but no turn closes until you resume."
    secret = False

    def rule(self) -> str:
        clock.pause(self.sitting)
        return self.log("The clock is paused.")


class Resume(Act):
    title = button = "Resume the clock"
    lead = "The turn gets back the time it had left."
    secret = False

    def rule(self) -> str:
        clock.resume(self.sitting)
        return self.log("The clock is running again.")

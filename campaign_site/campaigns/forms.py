"""The fields that set a schedule, for founding a campaign and for changing it later."""

import calendar
import re
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms

from campaign_site.campaigns.schedule import LONGEST_LENGTH, SHORTEST_LENGTH, Holiday, Schedule
from campaign_site.players.forms import time_zones

UNITS = {"minute": timedelta(minutes=1), "hour": timedelta(hours=1), "day": timedelta(days=1)}
UNITS |= {"week": timedelta(weeks=1), "month": LONGEST_LENGTH}
SPELLINGS = {
    word: unit for name, unit in UNITS.items() for word in (name, name[0]) if word != "m"
} | {"min": UNITS["minute"], "hr": UNITS["hour"]}
DATE_FORMATS = ("%Y-%m-%d", "%d %b %Y", "%d %B %Y")
TIME_FORMATS = ("%H:%M", "%H.%M", "%I%p", "%I:%M%p", "%I.%M%p")
MOST_TIMES = 24
MOST_HOLIDAYS = 50
LONGEST_HOLIDAY = timedelta(days=366)
YEARS = range(2000, 2200)


def spelt(span: timedelta) -> str:
    """In the largest unit that divides it, as `SpanField` reads it."""
    name = next(name for name in ("week", "day", "hour", "minute") if not span % UNITS[name])
    amount = span // UNITS[name]
    return f"{amount} {name}{'s' * (amount != 1)}"


class SpanField(forms.CharField):
    """Reads "2 days", "90 min", "1 day 12 hours" or "a week"."""

    PART = r"\s*(?:and\s+|,\s*)?(\d{1,6}(?:\.\d{1,2})?|an?\s)\s*([a-z]+?)s?(?![a-z])"

    def prepare_value(self, value: Any) -> Any:
        return spelt(value) if isinstance(value, timedelta) else value

    def clean(self, value: Any) -> timedelta | None:
        text = super().clean(value).lower()
        if not text:
            return None
        parts = re.findall(self.PART, text)
        if re.sub(self.PART, "", text) or not all(unit in SPELLINGS for _, unit in parts):
            raise forms.ValidationError("Give a number and a unit, such as 2 days or 90 minutes.")
        spans = (SPELLINGS[unit] * (1 if "a" in n else float(n)) for n, unit in parts)
        span = UNITS["minute"] * round(sum(spans, timedelta()) / UNITS["minute"])
        if not SHORTEST_LENGTH <= span <= LONGEST_LENGTH:
            raise forms.ValidationError("Give from 5 minutes to a month (31 days).")
        return span


def _read(text: str, formats: tuple[str, ...], complaint: str) -> datetime:
    for each in formats:
        try:
            return datetime.strptime(text, each)  # noqa: DTZ007
        except ValueError:
            continue
    raise forms.ValidationError(f"“{text}” is not {complaint}.")


def _holiday(line: str) -> Holiday:
    ends = re.split(r"\s+(?:to|until|-)\s+|\s*[\N{EN DASH}\N{EM DASH}]\s*", line, maxsplit=1)
    complaint = "a date such as 2027-12-24 or 24 Dec 2027"
    days: list[date] = [_read(end, DATE_FORMATS, complaint).date() for end in ends]
    first, last = days[0], days[-1]
    if last < first:
        raise forms.ValidationError(f"“{line}” ends before it begins.")
    if first.year not in YEARS or last - first >= LONGEST_HOLIDAY:
        raise forms.ValidationError(f"Check the year in “{line}”. A holiday lasts a year at most.")
    return Holiday(first, last)


def _pieces(text: str, separators: str) -> list[str]:
    return [piece.strip() for piece in re.split(separators, text) if piece.strip()]


class ScheduleForm(forms.Form):
    pace = forms.ChoiceField(
        label="Turns close",
        widget=forms.RadioSelect,
        initial="length",
        required=False,
        choices=[
            ("length", "After a length of time"),
            ("fixed", "At fixed times on chosen weekdays"),
            ("none", "Only when everyone is ready"),
        ],
        help_text="A turn always closes sooner if everyone is ready.",
    )
    turn_length = SpanField(
        label="Time for a turn",
        max_length=40,
        required=False,
        initial=timedelta(days=2),
        help_text="From 5 minutes to a month: 36 hours, say, or 1 week.",
    )
    weekdays = forms.TypedMultipleChoiceField(
        choices=list(enumerate(calendar.day_abbr)),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    times = forms.CharField(
        max_length=200, required=False, initial="20:00", help_text="One or more: 08:00, 20:00."
    )
    zone = forms.ChoiceField(
        label="The campaign's time zone",
        choices=time_zones,
        required=False,
        help_text="For its fixed times and holidays. Players see deadlines in their own.",
    )
    shortest = SpanField(
        label="Shortest turn",
        max_length=40,
        required=False,
        help_text="No turn gets less after a pause or a late start. Empty is a quarter of a turn.",
    )
    holidays = forms.CharField(
        max_length=2_000,
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="Days with no deadline. One a line: 24 Dec 2027 to 2 Jan 2028, or a single day.",
    )

    @staticmethod
    def showing(schedule: Schedule) -> dict[str, Any]:
        """The initial values for a schedule."""
        values = {
            "pace": "length" if schedule.length else "fixed" if schedule else "none",
            "turn_length": schedule.length,
            "weekdays": list(schedule.weekdays),
            "times": ", ".join(f"{at:%H:%M}" for at in schedule.times),
            "zone": schedule.zone,
            "shortest": schedule.shortest,
            "holidays": "\n".join(map(str, schedule.holidays)),
        }
        return {name: value for name, value in values.items() if value}

    def full_clean(self) -> None:
        """Fields that the chosen pace hides are not checked."""
        super().full_clean()
        if not self.is_bound:
            return
        said = self.cleaned_data
        pace = said.get("pace") or ("length" if self.data.get("turn_length") else "none")
        needed = {"length": ["turn_length"], "fixed": ["weekdays", "times"], "none": []}[pace]
        used = [*needed, "zone", "shortest", "holidays"] if needed else []
        for name in ("turn_length", "weekdays", "times", "zone", "shortest", "holidays"):
            if name not in used:
                self.errors.pop(name, None)
                said[name] = None
            elif name in needed and name in said and not said[name]:
                self.add_error(name, self.fields[name].error_messages["required"])
        length, shortest = said.get("turn_length"), said.get("shortest")
        if length and shortest and shortest > length:
            self.add_error("shortest", "That is longer than the time for a turn.")

    def clean_times(self) -> list[time]:
        pieces = _pieces(self.cleaned_data["times"], r"[,;]|\band\b|\s(?=\d)")
        complaint = "a time such as 20:00 or 8pm"
        times = {_read(x.replace(" ", ""), TIME_FORMATS, complaint).time() for x in pieces}
        if len(times) > MOST_TIMES:
            raise forms.ValidationError(f"Give {MOST_TIMES} times a day at most.")
        return sorted(times)

    def clean_holidays(self) -> list[Holiday]:
        lines = _pieces(self.cleaned_data["holidays"], r"[\n,;]")
        if len(lines) > MOST_HOLIDAYS:
            raise forms.ValidationError(f"Give {MOST_HOLIDAYS} holidays at most.")
        return sorted({_holiday(line) for line in lines})

    @property
    def schedule(self) -> Schedule:
        said = self.cleaned_data
        return Schedule(
            length=said["turn_length"],
            weekdays=tuple(sorted(set(said["weekdays"] or ()))),
            times=tuple(said["times"] or ()),
            zone=said["zone"] or "UTC",
            holidays=tuple(said["holidays"] or ()),
            shortest=said["shortest"],
        )

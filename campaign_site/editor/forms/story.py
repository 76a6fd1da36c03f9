"""What a briefing says of the whole campaign."""

from typing import Any

from django import forms
from django.utils.html import format_html
from msgspec.structs import asdict, replace

from campaign_site.editor.forms.section import Prose, SectionForm, number, tick
from rules.world.briefing import Briefing
from rules.world.theme import Theme, themes

METHODS = (
    ("tabletop", "On a real table", "Players fight with their own rules and enter the result."),
    ("clash", "Automatically", "Settled by the legions’ values as the turn closes."),
    ("zones", "By bluff, online", "Each side secretly deploys ten brigades over five zones."),
)
GROUPS = {
    "Battles": ("battles", "table_turns", "luck", "rout"),
    "The march": ("slots", "fog", "charted", "supply", "muster"),
    "Diplomacy": ("declarations", "treaty_turns"),
    "Winning": ("last_turn", "clear_lead", "overtime", "deeds", "appeal_glory"),
    "Wording": ("theme",),
}


def _described(theme: Theme) -> str:
    examples = (theme.words[word].lower() for word in ("legions", "strongholds", "ranged"))
    return f"{theme.name}: {', '.join(examples)}"


class StoryForm(SectionForm):
    name = forms.CharField(max_length=80)
    story = Prose("Story", 20_000, 10, "Everyone reads this when they are invited.")

    def prepare(self) -> dict[str, Any]:
        return {"name": self.briefing.name, "story": self.briefing.story}

    def applied(self, said: dict[str, Any]) -> Briefing:
        return replace(self.briefing, **said)


class SettingsForm(SectionForm):
    theme = forms.ChoiceField(
        choices=[(key, _described(theme)) for key, theme in themes().items()],
        help_text="The words that the campaign’s pages use.",
    )
    battles = forms.ChoiceField(
        label="Battles are fought",
        widget=forms.RadioSelect,
        choices=[
            (key, format_html("<span><b>{}</b> <small>{}</small></span>", name, blurb))
            for key, name, blurb in METHODS
        ],
    )
    table_turns = number(
        "Turns a battle waits for a table",
        0,
        10_000,
        "After that it is settled automatically, unless it is booked or disputed.",
    )
    luck = tick("Automatic battles use dice", "Without them, the same battle always ends alike.")
    rout = number(
        "Losses at which a legion breaks, in per cent",
        1,
        100,
        "In automatic battles. Leave it empty to fight to the last man.",
        required=False,
    )
    slots = number("Orders a turn", 2, 6, "For each state, or each command of a divided one.")
    fog = tick("Fog of war", "Players see only what is near their own side.")
    charted = tick("Everyone knows the opening borders")
    supply = tick("Supply", "A legion cut off from its side’s strongholds loses 1,000 men a turn.")
    muster = number("Men restored by an order to muster", 0, 1_000_000)
    declarations = tick("States may declare war")
    treaty_turns = number("Turns for which a peace must be kept", 0, 10_000)
    last_turn = number("Last turn", 1, 10_000, "Victory is checked from this turn on.")
    clear_lead = number(
        "Lead needed to win", 1, 1_000_000, "In points over every rival, on two boards of three."
    )
    overtime = number("Extra turns if nobody has won", 0, 10_000, "Then the campaign is drawn.")
    deeds = number("Glory for taking a stronghold", 0, 1_000_000, "Once for each stronghold.")
    appeal_glory = number(
        "Most Glory a state can gain by appeal in a turn",
        0,
        1_000_000,
        "Only where there is no umpire to rule on appeals.",
    )

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(heading, [self[name] for name in names]) for heading, names in GROUPS.items()]

    def prepare(self) -> dict[str, Any]:
        values = asdict(self.briefing.settings) | {"theme": self.briefing.theme}
        return {field: value for field, value in values.items() if field in self.fields}

    def applied(self, said: dict[str, Any]) -> Briefing:
        theme = said.pop("theme")
        settings = replace(self.briefing.settings, **said)
        return replace(self.briefing, theme=theme, settings=settings)

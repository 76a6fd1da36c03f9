"""A briefing's review in sentences, each with the place where it is mended."""

from typing import Literal, NamedTuple

from django.urls import reverse
from django.utils.text import get_text_list

from campaign_site.editor.changes import name_of
from campaign_site.editor.models import Draft
from rules.briefings.review import Doubt, Error

MOST_NAMED = 5

# The sentence, the words of its link, and the page, with the map's tool after a colon.
WORDING: dict[Error | Doubt, tuple[str, str, str]] = {
    "too_few_states": ("A campaign needs two states or more.", "Add states", "states"),
    "no_map": ("There is no map yet.", "Draw the map", "map"),
    "unreachable": (
        "{cantons} cannot be reached from the rest of the map. Add a link, or erase what is cut "
        "off.",
        "Show me",
        "map:links",
    ),
    "destitute": (
        "{states} has no legion and no stronghold, and would be out at once.",
        "Give it legions",
        "legions",
    ),
    "unplaced": ("Not yet on the map: {legions}.", "Place them", "map:legions"),
    "stranded": ("On impassable ground: {legions}.", "Show me", "map:legions"),
    "two_treaties": (
        "{states} have treaties that contradict each other.",
        "Choose one",
        "treaties",
    ),
    "forbidden_allies": ("{states} are allied, but may never be.", "Choose one", "treaties"),
    "no_such_rules": (
        "It asks for a theme or rules that this site does not have.",
        "Review and save the settings",
        "settings",
    ),
    "contradiction": ("It contradicts itself at {detail}.", "See the states", "states"),
    "no_legions": ("{states} has no legion to march.", "Give it legions", "legions"),
    "idle_command": ("In {states}, the command “{detail}” has no legion.", "Assign one", "legions"),
    "no_strongholds": (
        "There is no stronghold to fight for or draw supply from.",
        "Place strongholds",
        "map:strongholds",
    ),
    "barred_stronghold": (
        "No legion can enter the impassable stronghold at {cantons}.",
        "Show me",
        "map:terrain",
    ),
    "unsupplied": (
        "{states} cannot supply {legions} at the start: no chain of its side’s cantons leads to "
        "a stronghold.",
        "Show me",
        "map:owners",
    ),
    "trespassing": (
        "{states} starts with {legions} behind a closed border or in a stronghold it does not "
        "hold, and must withdraw.",
        "Show me",
        "map:owners",
    ),
    "no_fighting": (
        "No states are at war, and none may declare it.",
        "Change the treaties",
        "treaties",
    ),
    "same_colour": ("{states} have the same colour.", "Change one", "states"),
    "same_name": ("{states} have the same name.", "Change one", "states"),
}
# What any new briefing lacks, and is no mistake.
TO_DO = ("too_few_states", "no_map", "unplaced", "destitute")


class Remark(NamedTuple):
    gravity: Literal["To do", "Error", "Warning"]
    sentence: str
    remedy: str
    url: str
    # The id and name of each end of a sea lane that would mend it.
    lane: list[tuple[str, str]]


def listed(names: list[str]) -> str:
    if len(names) > MOST_NAMED + 1:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED:,} more"]
    return get_text_list(list(names), "and")


def remarks(draft: Draft) -> list[Remark]:
    if not (findings := draft.findings()):
        return []
    names = {
        part: {each.id: name_of(each) for each in getattr(draft.outline, part)}
        for part in ("states", "cantons", "legions")
    }
    said = []
    for finding in findings:
        sentence, remedy, place = WORDING[finding.fault]
        page, _, tool = place.partition(":")
        query = {"tool": tool, "canton": finding.cantons[:1]} if tool else None
        named = {part: listed([names[part][k] for k in getattr(finding, part)]) for part in names}
        said.append(
            Remark(
                "To do" if finding.fault in TO_DO else "Error" if finding.is_error else "Warning",
                sentence.format(detail=finding.detail, **named),
                remedy,
                reverse(f"editor:{page}", args=[draft.pk], query=query),
                [(end, names["cantons"][end]) for end in finding.crossing or ()],
            )
        )
    return said

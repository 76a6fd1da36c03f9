"""What a state saw of others' legions, from its views before and after."""

from typing import NamedTuple

from campaign_site.cantons.drawing.marks import Arrow
from campaign_site.reports.wording import Teller
from rules.field.ground import LegionLost, Withdrew
from rules.field.regrouping import Merged
from rules.world.pieces import Legion
from rules.world.play import Event
from rules.world.position import View


class Seen(NamedTuple):
    sentence: str
    canton: str
    arrow: Arrow | None = None


def scout(before: View, after: View, events: list[Event], teller: Teller) -> list[Seen]:
    told = {e.legion.id for e in events if isinstance(e, LegionLost | Withdrew | Merged)}

    def is_news(legion: Legion) -> bool:
        return legion.state != after.state and legion.id not in told

    seen = []
    for legion in filter(is_news, after.legions.values()):
        was = before.legions.get(legion.id)
        if not was:
            seen.append(Seen(teller.say("seen", "appeared", legion), legion.canton))
        elif was.canton != legion.canton:
            sentence = f"{teller.say('seen', 'left', was)} {teller.say('seen', 'arrived', legion)}"
            arrow = (
                Arrow(legion.state, (was.canton, legion.canton), "", "seen")
                if legion.state
                else None
            )
            seen.append(Seen(sentence, legion.canton, arrow))
    for legion in filter(is_news, before.legions.values()):
        if legion.id not in after.legions:
            seen.append(Seen(teller.say("seen", "vanished", legion), legion.canton))
    return seen

"""The drill: a zone battle against one of four line-ups, known only from a scouting report."""

from collections.abc import Iterator

from django import forms

from campaign_site.arena.games import Onlooker, SetupForm, offered
from campaign_site.arena.games.zones import ZoneBattle
from campaign_site.arena.models import Company
from campaign_site.contests.coaching import Enemy
from rules.contests.zones import Army, Brigade, Deployment, Zone, drill, fight
from rules.dice import Dice

STAGES = {"trained": drill.TRAINED, "untrained": drill.UNTRAINED}


class StageForm(SetupForm):
    company = forms.ChoiceField(
        choices=[(Company.BOTS, "")], initial=Company.BOTS, widget=forms.HiddenInput
    )
    stage = forms.ChoiceField(
        choices=[("trained", "First: trained brigades"), ("untrained", "Then: all at strength 1")],
        initial="trained",
        widget=forms.RadioSelect,
    )

    def setup(self) -> tuple[Army]:
        return (STAGES[self.cleaned_data["stage"]],)


@offered
class Drill(ZoneBattle):
    key = "drill"
    title = "The drill"
    blurb = (
        "Beat one of four line-ups from a scouting report: first trained, then all at strength 1."
    )
    call = "Start the drill"
    other_ways = "Choose a stage"
    rank = 3
    board = "drill"
    setup_form = StageForm

    def known_enemy(self, seat: str) -> Enemy:
        return drill.line_ups()

    def bot_move(self, seat: str, dice: Dice) -> Deployment:
        return dice.pick(seat, drill.line_ups())

    def shown_to(self, onlooker: Onlooker[Deployment]) -> dict[str, object]:
        report = drill.scout(drill.line_ups())
        return super().shown_to(onlooker) | {
            "is_trained": self.setup[0] == drill.TRAINED,
            "line_ups": report.line_ups,
            "reserves": [self.skin.describe(reserve) for reserve in report.reserves],
            "sightings": self._sightings(report),
            "beaten": self._beaten(),
        }

    def _sightings(self, report: drill.ScoutingReport) -> Iterator[tuple[str, object]]:
        for zone, groups in report.opposite.items():
            yield self.skin.zones[zone], [(_brigades(zone, g), g.times) for g in groups]

    def _beaten(self) -> int | None:
        """How many of the line-ups the deployment would have beaten."""
        if not self.deployed:
            return None
        own = self.deployed[self.seats[0]]
        return sum(fight(own, line_up).winner == "home" for line_up in drill.line_ups())


def _brigades(zone: Zone, group: drill.Group) -> list[Brigade]:
    attackers = [Brigade(zone, "attack", strength) for strength in group.attackers]
    return attackers + [Brigade(zone, "defend", strength) for strength in group.defenders]

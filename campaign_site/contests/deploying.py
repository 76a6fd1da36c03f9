"""The deployment form: a stance and a strength for each cell of the field."""

from collections.abc import Iterator, Mapping
from typing import Any

from django import forms

from campaign_site.contests.coaching import Enemy, counsel
from campaign_site.contests.fields import CELLS, drawn_up, layout_of, name_of, written
from campaign_site.contests.skins import BATTLE, Skin
from campaign_site.reports.templatetags.wording import count, listed
from rules.contests.zones import (
    FORMATIONS,
    STANCES,
    Army,
    Brigade,
    Deployment,
    Formation,
    IllegalDeploymentError,
)

FIRST_FORMATION = Formation(4, 4, 2)


class DeploymentForm(forms.Form):
    """It is bound only when sent. Asking the coach or taking a layout merely fills it in."""

    deployment: Deployment

    def __init__(
        self,
        army: Army,
        enemy: Enemy,
        data: Mapping[str, Any] | None = None,
        *,
        start: Deployment | None = None,
        skin: Skin = BATTLE,
    ) -> None:
        self.army, self.enemy, self.skin = army, enemy, skin
        self.counsel = counsel(army, enemy, skin) if data and "coach" in data else None
        if not data:
            layout = layout_of(start) if start else drawn_up(army, FIRST_FORMATION)
            super().__init__(initial=_filled_in(written(layout)))
        elif "layout" in data:
            super().__init__(initial=_filled_in(data["layout"]))
        elif self.counsel:
            super().__init__(initial=dict(data.items()))
        else:
            super().__init__(data)
        for name in map(name_of, CELLS):
            self.fields[name] = forms.ChoiceField(choices=[(s, s) for s in STANCES], required=False)
            self.fields[f"{name}_strength"] = forms.IntegerField(required=False)

    def clean(self) -> None:
        if self.errors:
            raise forms.ValidationError(
                f"Each {self.skin.piece} attacks or defends, and its strength is a whole number."
            )
        try:
            self.deployment = self.army.deploy(self._brigades())
        except IllegalDeploymentError as error:
            raise forms.ValidationError(self.skin.reworded(str(error))) from error

    def _brigades(self) -> Iterator[Brigade]:
        for cell in CELLS:
            if stance := self.cleaned_data[name_of(cell)]:
                strength = self.cleaned_data[f"{name_of(cell)}_strength"]
                yield Brigade(cell.zone, stance, 1 if strength is None else strength)

    def cells(self) -> Iterator[dict[str, object]]:
        for cell in CELLS:
            name, line = name_of(cell), self.skin.zones[cell.line]
            place = f"file {cell.file}" if cell.zone == cell.line else self.skin.zones[cell.zone]
            yield {
                "name": name,
                "line": cell.line,
                "zone": cell.zone,
                "label": f"{line.capitalize()} line, {place}",
                "stance": self[name].value(),
                "strength": self[f"{name}_strength"].value() or "",
            }

    def formations(self) -> list[tuple[str, str]]:
        return [(str(shape), written(drawn_up(self.army, shape))) for shape in FORMATIONS]

    def armies(self) -> Iterator[tuple[str, str]]:
        yield "You", self._described(self.army)
        if isinstance(self.enemy, Army):
            yield "They", "the same." if self.enemy == self.army else self._described(self.enemy)

    def _described(self, army: Army) -> str:
        if army.strengths:
            strengths = f"strengths of {listed(map(count, sorted(army.strengths, reverse=True)))}"
        else:
            strengths = f"{army.points:,} points to add, up to strength {army.strongest:,} each"
        reserve = f"{self.skin.reserve} of {self.skin.describe(army.reserve)}"
        return f"{strengths}; at most {army.most_attackers} attackers; a {reserve}."


def _filled_in(layout: str) -> dict[str, str]:
    values = {}
    for entry in layout.split()[: len(CELLS)]:
        name, _, brigade = entry.partition(":")
        values[name], _, values[f"{name}_strength"] = brigade.partition(":")
    return values

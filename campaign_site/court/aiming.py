"""What a ritual or an event card may be aimed at, for the map and for a plain list."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import Any

from django import forms
from django.http import Http404
from msgspec.structs import replace

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.court.steward import Quote, Steward
from campaign_site.forms import LongSelect
from campaign_site.orders.forms import TurnForm
from rules.court.aiming import FIELDS, Aimed, aims, decoy_grounds, decoys_allowed
from rules.court.events import PlayEvent
from rules.court.rituals import HOSTILE, PerformRitual
from rules.world.catalogue.entries import Ritual, Spell
from rules.world.ids import CantonId, EntryId, LegionId
from rules.world.pieces import Legion, Sighting

# By how much one pair of dice beats another, for every way that they can fall.
MARGINS = Counter(a + b - c - d for a, b, c, d in product(range(1, 7), repeat=4))


@dataclass(frozen=True)
class Mark:
    # What the form calls it.
    key: str
    fields: dict[str, Any]
    name: str
    note: str
    # Where a tap on the map picks it.
    cantons: list[CantonId]

    @property
    def places(self) -> str:
        return json.dumps(self.cantons)


class Aiming:
    def __init__(self, steward: Steward, key: EntryId) -> None:
        if not isinstance(spell := steward.codex.entries.get(key), Spell):
            raise Http404
        self.steward, self.key, self.spell = steward, key, spell
        self.is_ritual = isinstance(spell, Ritual)
        self.is_aimed = spell.aim in FIELDS
        self.slot = steward.desk.slot_for(self.order())
        self.world = steward.before(self.slot)

    def order(self, **fields: Any) -> Aimed:
        return (PerformRitual if self.is_ritual else PlayEvent)(self.key, **fields)

    @property
    def given(self) -> Aimed | None:
        order = self.steward.desk.orders[self.slot - 1] if self.slot else None
        return order if isinstance(order, Aimed) else None

    @property
    def level(self) -> int:
        """The caster's, in a ritual's power, when its phase comes."""
        assert isinstance(self.spell, Ritual)
        return self.world.household(self.steward.state).level(self.spell.power)

    @cached_property
    def bonus(self) -> int | None:
        """What is added to the caster's dice, if any are rolled."""
        if self.is_ritual and self.spell.aim in HOSTILE:
            return self.level + self.world.boon(self.steward.state, "potency")
        return None

    def chance(self, resistance: int = 0) -> int:
        wins = sum(n for margin, n in MARGINS.items() if margin + (self.bonus or 0) > resistance)
        return round(100 * wins / MARGINS.total())

    def _targets(self) -> Iterator[dict[str, Any]]:
        """States or legions. A vendetta claimed this turn makes its rival's legions fair game."""
        if not self.is_aimed or self.spell.aim == "canton":
            return iter(())
        state, aim = self.steward.state, self.spell.aim
        view = self.steward.view
        if view.treaties != self.world.treaties:
            view = replace(view, treaties=self.world.treaties)
        aim = "own_legion" if aim == "mirror" else aim
        return (x for x in aims(view, state, aim) if not self.order(**x).misaimed(view, state, aim))

    @cached_property
    def marks(self) -> list[Mark]:
        return [self._legion(x) if "subject" in x else self._state(x) for x in self._targets()]

    @cached_property
    def _last_seen(self) -> dict[LegionId, Sighting]:
        return {x.legion.id: x for x in self.steward.view.sightings.values() if x.legion}

    def _state(self, fields: dict[str, Any]) -> Mark:
        view, key = self.steward.view, fields["target"]
        cantons = [canton for canton in view.board.cantons if view.supposed_owner(canton) == key]
        return Mark(key, fields, view.states[key].name, "", cantons)

    def _legion(self, fields: dict[str, Any]) -> Mark:
        view, key, old = self.steward.view, fields["subject"], self._last_seen
        legion = view.legions.get(key) or old[key].legion
        assert legion
        notes = [self._described(legion)]
        if key not in view.legions:
            when = f"in turn {old[key].turn}" if old[key].turn else "at the start"
            notes.append(f"Last seen {when}: if it is gone, you still pay.")
        if legion.pinned:
            notes.append("Out of reach while it is pinned in battle.")
        if self.bonus is not None and not legion.state:
            notes.append(f"It resists with {legion.level // 2}: {self.chance(legion.level // 2)}%.")
        return Mark(key, fields, legion.name, " ".join(notes), [legion.canton])

    def _described(self, legion: Legion) -> str:
        view = self.steward.view
        owner = view.states[legion.state].name if legion.state else "Neutral"
        return f"{owner}, {legion.men:,} men in {view.board[legion.canton].name}."

    def _grounds(self) -> Iterable[CantonId]:
        if self.spell.aim == "mirror":
            return decoy_grounds(self.world, self.steward.state)
        return self.world.board.cantons if self.spell.aim == "canton" else ()

    @cached_property
    def grounds(self) -> list[tuple[CantonId, str]]:
        board = self.world.board
        return sorted(((key, board[key].name) for key in self._grounds()), key=lambda x: x[1])

    @property
    def ground_chooser(self) -> str:
        choices = [("", "Choose a canton"), *self.grounds]
        chosen = self.given.cantons[0] if self.given and self.given.cantons else ""
        return LongSelect({"id": "ground", "required": True}, choices).render("cantons", chosen)

    @property
    def most_cantons(self) -> int:
        return decoys_allowed(self.world, self.steward.state) if self.spell.aim == "mirror" else 1

    @cached_property
    def quote(self) -> Quote | None:
        return self._quote(alone=False)

    @property
    def listed_quote(self) -> Quote | None:
        """One that is aimed is given from its own page, which says what later orders it spoils."""
        return self._quote(alone=self.is_aimed)

    def _quote(self, *, alone: bool) -> Quote | None:
        """The price is the same at any mark. None if there is nothing to aim at."""
        needed = FIELDS.get(self.spell.aim, set())
        fields, cantons = next(self._targets(), {}), tuple(islice(self._grounds(), 1))
        if ("cantons" in needed and not cantons) or (needed - {"cantons"} and not fields):
            return None
        return self.steward.quote(self.order(**fields, cantons=cantons), alone=alone)


class AimForm(TurnForm):
    def __init__(self, aiming: Aiming, data: Any) -> None:
        super().__init__(data)
        self.aiming = aiming
        self.marks = {mark.key: mark.fields for mark in aiming.marks}
        errors = dict.fromkeys(("required", "invalid_choice"), "Choose from those listed.")
        if self.marks:
            choices = [(key, key) for key in self.marks]
            self.fields["mark"] = forms.ChoiceField(
                label="Target", choices=choices, error_messages=errors
            )
        if aiming.grounds:
            self.fields["cantons"] = forms.MultipleChoiceField(
                choices=aiming.grounds, error_messages=errors
            )

    def order(self) -> Aimed:
        said = self.read()
        cantons = tuple(dict.fromkeys(said.get("cantons", ())))
        if len(cantons) > (most := self.aiming.most_cantons):
            raise RefusedError(f"You ticked {len(cantons)} cantons, and may have {most}.")
        return self.aiming.order(**self.marks.get(said.get("mark", ""), {}), cantons=cantons)

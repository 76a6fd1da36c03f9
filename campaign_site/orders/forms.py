from typing import Any

import msgspec
from django import forms
from msgspec import inspect

from campaign_site.campaigns.refusals import RefusedError
from rules.kinds import AnyOrder, AnyReply
from rules.world.ids import fields_of
from rules.world.play import Order, Reply

LONGEST_ORDER = 20_000


class HiddenForm(forms.Form):
    """Its page fills it in, so a fault is a refusal and there is no form to show again."""

    def read(self) -> dict[str, Any]:
        if not self.is_valid():
            faults = (f"{self[name].label}: {errors[0]}" for name, errors in self.errors.items())
            raise RefusedError(f"That was not saved. {' '.join(faults)}")
        return self.cleaned_data


class TurnForm(HiddenForm):
    """Everything a seat says names the turn that it was looking at."""

    turn = forms.IntegerField()


def blanks(kind: type[Order]) -> dict[str, str]:
    """The fields of an order that are typed rather than chosen, each with its input's type."""
    types = {inspect.IntType: "number", inspect.StrType: "text"}
    return {name: types[type(t)] for name, t in fields_of(kind).items() if type(t) in types}


class OrderForm(TurnForm):
    """An order as a record writes it. What was typed into its blanks comes as `order-FIELD`."""

    slot = forms.IntegerField(required=False, min_value=1)
    order = forms.CharField(max_length=LONGEST_ORDER)

    def clean_order(self) -> Order:
        typed = {
            k.removeprefix("order-"): v for k, v in self.data.items() if k.startswith("order-")
        }
        try:
            fields = msgspec.json.decode(self.cleaned_data["order"], type=dict[str, Any])
            return msgspec.convert(fields | typed, AnyOrder, strict=False)
        except (ValueError, RecursionError) as error:
            raise forms.ValidationError(f"{error}.") from None


class SlotForm(TurnForm):
    slot = forms.IntegerField()


class ReplyForm(TurnForm):
    reply = forms.CharField(max_length=LONGEST_ORDER)

    def clean_reply(self) -> Reply:
        try:
            return msgspec.json.decode(self.cleaned_data["reply"], type=AnyReply)
        except ValueError as error:
            raise forms.ValidationError(f"{error}.") from None


class ReadyForm(TurnForm):
    ready = forms.BooleanField(required=False)

"""The site writes its own controls, and they must be what Django would have written."""

import pytest
from django import forms
from django.forms.renderers import DjangoTemplates
from django.utils.html import format_html
from pytest_django.asserts import assertHTMLEqual

from campaign_site.forms import LongChoiceField, Renderer
from campaign_site.widgets import MARKUP

HOSTILE = """<q x="'>&amp;"""
FLAT = [("", "Choose…"), ("a", "Ulm"), (HOSTILE, HOSTILE)]
CHOICES = [*FLAT, (0, format_html("<b>{}</b>", HOSTILE)), (HOSTILE, [(1, "One"), (2, HOSTILE)])]
ATTRS = {"class": HOSTILE, "required": True, "disabled": False, "min": 0, "max": 10_000}
WIDGETS = [
    forms.CheckboxInput(),
    forms.ColorInput(),
    forms.EmailInput(),
    forms.HiddenInput(),
    forms.NumberInput(),
    forms.PasswordInput(),
    forms.TextInput(),
    forms.URLInput(),
    forms.Select(choices=CHOICES),
    forms.SelectMultiple(choices=CHOICES),
    forms.RadioSelect(choices=CHOICES),
    forms.CheckboxSelectMultiple(choices=CHOICES),
]


def test_every_control_that_the_site_writes_is_compared():
    assert {widget.template_name for widget in WIDGETS} == MARKUP.keys()


@pytest.mark.parametrize("widget", WIDGETS, ids=lambda widget: type(widget).__name__)
def test_a_control_is_written_as_django_would(widget):
    for value in (None, "", 0, 2, True, HOSTILE):
        for attrs in ({}, ATTRS | {"id": HOSTILE}):
            ours, theirs = (
                widget.render(HOSTILE, value, attrs, by) for by in (Renderer(), DjangoTemplates())
            )
            assertHTMLEqual(ours, theirs)


@pytest.mark.parametrize("choices", [FLAT, FLAT[1:]])
@pytest.mark.parametrize("said", ["", "a", HOSTILE, "nowhere"])
def test_a_long_list_is_written_and_checked_as_a_short_one(choices, said):
    def form_of(field, renderer):
        form = type("Form", (forms.Form,), {"place": field})({"place": said}, renderer=renderer)
        form.fields["place"].choices = choices
        return form

    ours = form_of(LongChoiceField(), Renderer())
    theirs = form_of(forms.ChoiceField(), DjangoTemplates())
    assertHTMLEqual(str(ours["place"]), str(theirs["place"]))
    assert ours.errors == theirs.errors

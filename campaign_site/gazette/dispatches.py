"""Players' own dispatches: one a seat an issue, secret until it is printed."""

from django import forms
from django.db.models import QuerySet, Subquery

from campaign_site.gazette.models import LONGEST_DISPATCH, Communique
from campaign_site.journal.models import Turn
from campaign_site.journal.sitting import Sitting
from campaign_site.journal.visits import Visit
from campaign_site.prepared import Blank, Prepared


class DispatchForm(forms.Form):
    text = forms.CharField(
        label="Your dispatch",
        required=False,
        widget=forms.Textarea({"rows": 3, "maxlength": LONGEST_DISPATCH}),
        help_text=f"Up to {LONGEST_DISPATCH} characters of plain text, signed by your state and "
        "printed for all when this turn closes. Until then you can change it, or send nothing "
        "to withdraw it.",
    )
    turn = forms.IntegerField(widget=forms.HiddenInput)

    def clean_text(self) -> str:
        # A browser counts a line break as one character, and sends two.
        text = " ".join(self.cleaned_data["text"].split())
        if len(text) > LONGEST_DISPATCH:
            raise forms.ValidationError(f"That is {len(text)} characters: please shorten it.")
        return text


def may_send(visit: Visit) -> bool:
    return bool(visit.own_seat) and visit.campaign.is_running and visit.campaign.has_messages


_drafts = Prepared(Communique.objects.filter(turn=Blank(), seat=Blank(1)))


def draft_of(visit: Visit) -> str:
    assert visit.own_seat
    return "".join(each.text for each in _drafts(visit.turn.pk, visit.own_seat.pk))


def send(visit: Visit, text: str) -> None:
    assert visit.own_seat
    Communique.objects.filter(turn=visit.turn, seat=visit.own_seat).delete()
    if text:
        Communique.objects.create(turn=visit.turn, seat=visit.own_seat, text=text)


def last_sent(openings: QuerySet[Turn]) -> QuerySet[Communique]:
    """Numbers repeat after an undo, and the latest opening of a turn is the one that counts."""
    return Communique.objects.filter(turn=Subquery(openings.order_by("-pk").values("pk")[:1]))


_printed = Prepared(
    last_sent(Turn.objects.filter(campaign=Blank(), number=Blank(1)))
    .select_related("seat__state")
    .order_by("seat")
)


def printed(sitting: Sitting, issue: int) -> list[Communique]:
    return _printed(sitting.campaign.pk, issue) if sitting.campaign.has_messages else []

"""Who plays, who umpires, and who gives a seat's orders."""

from django import forms

from campaign_site.cantons.liveries import Livery
from campaign_site.judging.act import Act
from campaign_site.umpire.models import SUMMONS_LIFE, Mandate
from campaign_site.umpire.seating import check_in_the_running, dismiss, hand_over, seek_substitute
from rules.bots import BOTS
from rules.politics.resigning import Resign, penalties


class Replace(Act):
    lead = (
        "It costs nobody any points. The newcomer gets the seat's reports, its saved orders and a "
        "full turn's time; whoever had it loses access. Nobody who has seen the whole map, or "
        "another side's, may take it."
    )
    button = "Replace"

    by = forms.ChoiceField(
        label="Give the seat to",
        widget=forms.RadioSelect,
        initial="link",
        choices=[
            ("link", f"Whoever accepts a link within {SUMMONS_LIFE.days} days"),
            ("list", "Whoever takes it from the lobby's list of open seats"),
            ("member", "A member with no account, whose orders you enter"),
            ("bot", "A bot"),
        ],
        help_text="With a link or the list, nothing changes until someone accepts.",
    )
    member = forms.CharField(label="The member's name", max_length=60, required=False)
    bot = forms.ChoiceField(
        label="The bot", choices=[(bot, bot.title()) for bot in BOTS], initial="plain"
    )

    def prepare(self) -> None:
        occupant = self.visit.occupant(self.seat) if self.seat.is_human else "the bot"
        self.title = f"Replace {occupant} as {self.seat}"

    def clean_member(self) -> str:
        member = " ".join(self.cleaned_data["member"].split())
        if self.cleaned_data.get("by") == "member" and not member:
            raise forms.ValidationError("Give the member's name.")
        return member

    def rule(self) -> str:
        said, seat = self.cleaned_data, self.seat
        check_in_the_running(self.sitting, seat)
        if said["by"] in ("link", "list"):
            listed = said["by"] == "list"
            seek_substitute(seat, said["reason"], listed=listed, umpire=self.visit.player)
            self.log(f"A substitute is sought for {seat}.")
            return "The seat is listed in the lobby." if listed else "The link is ready to be sent."
        member, bot = (said["member"], "") if said["by"] == "member" else (None, said["bot"])
        return self.log(hand_over(self.sitting, seat, member, said["reason"], bot))


class Drop(Act):
    template = "umpire/drop.html"
    exact = grave = True

    def prepare(self) -> None:
        self.title = self.button = f"Drop {self.seat.state}"

    @property
    def costs(self) -> list[tuple[Livery, int]]:
        owed = penalties(self.visit.view, self.seat.state.key)
        return [(self.sitting.liveries[state], cost) for state, cost in owed.items()]

    def rule(self) -> str:
        state = self.seat.state
        return self.amend(Resign(state.key), f"{state} is dropped, and passes to a caretaker.")


class OrderInTheirPlace(Act):
    lead = "The player is told, and can still see and change every order. It holds for this turn."
    button = "Go to their orders"
    readership = "Their state can read it."

    def prepare(self) -> None:
        self.title = f"Give the orders of {self.seat}"

    @property
    def next_url(self) -> str:
        return self.visit.url("play:game", **{"as": self.seat.pk})

    def rule(self) -> str:
        seat, turn = self.seat, self.visit.turn
        Mandate.objects.get_or_create(turn=turn, seat=seat)
        summary = f"The umpire is giving orders for {seat} in turn {turn.number}."
        return self.log(summary, [seat.state.key])


class InviteUmpire(Act):
    title = "Invite a co-umpire"
    lead = (
        "You get a link for one person, who will see everything and have all your powers, "
        "and so can never take a seat in this campaign."
    )
    button = "Make the link"

    def rule(self) -> str:
        reason = self.cleaned_data["reason"]
        self.visit.campaign.summonses.create(umpire=self.visit.player, reason=reason)
        self.log("A co-umpire is sought.")
        return "The link is ready to be sent."


class DismissUmpire(Act):
    lead = "Any links they made are withdrawn. One who holds a seat keeps it."
    button = "Remove"
    grave = True

    def prepare(self) -> None:
        others = ((each.pk, each) for each in self.sitting.umpires if each != self.visit.player)
        self.umpire = self.named("umpire", others)
        self.title = f"Remove {self.umpire} as umpire"

    def rule(self) -> str:
        is_secret = self.visit.campaign.hides_names and self.sitting.seat_of(self.umpire)
        summary = self.log(f"{'A player' if is_secret else self.umpire} is no longer an umpire.")
        dismiss(self.sitting, self.umpire)
        return summary

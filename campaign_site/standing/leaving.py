"""What must be put in order before an account goes. Rows that are only theirs go with it."""

from typing import Any

from django.db.models import Exists, OuterRef

from campaign_site.arena import seating as arena
from campaign_site.arena.models import Chair, Game
from campaign_site.campaigns.models import Campaign
from campaign_site.cantons.models import Map
from campaign_site.editor.drafts import release
from campaign_site.editor.models import Holding
from campaign_site.journal.sitting import Sitting
from campaign_site.lobby.founding import vacate
from campaign_site.notices.models import Notice
from campaign_site.players.models import Player
from campaign_site.press.models import Complaint, Message
from campaign_site.rulings.log import proclaim
from campaign_site.rulings.models import running_deadline
from campaign_site.states.models import Seat, Tenure
from campaign_site.turns.clock import rewind
from campaign_site.umpire.models import Insider
from campaign_site.umpire.seating import dismiss, hand_over, seek_substitute
from rules.bots import CARETAKER

BY = "the site"
NAMELESS = "A former player"


def see_out(player: Player, **_: Any) -> None:
    _leave_campaigns(player)
    _leave_arena(player)
    _clear_shelf(player)
    Message.objects.filter(author=player).only("pk").delete()
    Complaint.objects.filter(reporter=player).update(reason="")
    Insider.objects.filter(player=player).update(name=NAMELESS)
    if player.email:
        Notice.objects.filter(address__iexact=player.email).delete()


def _leave_campaigns(player: Player) -> None:
    """Only those that others have yet to finish are seen to one by one."""
    theirs = Campaign.of(player) | Campaign.objects.filter(pk__in=player.tenures.values("campaign"))
    # In one order, since the locks are all held until the account is gone.
    held = list(theirs.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))
    alone = Campaign.objects.filter(pk__in=held)
    for part in (Seat, Tenure, Campaign.umpires.through):
        rows = part.objects.filter(campaign=OuterRef("pk"), player__isnull=False)
        alone = alone.exclude(Exists(rows.exclude(player=player)))
    maps = dict(alone.values_list("pk", "map"))
    Campaign.objects.filter(pk__in=maps).only("pk").delete()
    in_use = Campaign.objects.filter(map=OuterRef("pk"))
    Map.objects.filter(~Exists(in_use), pk__in=maps.values()).only("pk").delete()
    turns = Sitting.open_turns().filter(campaign__in=held).order_by("campaign")
    for turn in turns.exclude(campaign__status=Campaign.Status.OVER):
        _leave_campaign(Sitting(turn), player)


def _leave_campaign(sitting: Sitting, player: Player) -> None:
    campaign, seat = sitting.campaign, sitting.seat_of(player)
    if campaign.is_gathering:
        if seat:
            vacate(sitting, seat.pk)
        if sitting.umpires == [player]:
            # Somebody must be able to start it.
            others = (each.player for each in sitting.seats if each.player and each != seat)
            campaign.umpires.add(next(others))
    elif seat:
        _give_up(sitting, seat, "Its player has left the site.")
    elif player in sitting.umpires:
        _step_down(sitting, player)


def _give_up(sitting: Sitting, seat: Seat, reason: str) -> None:
    if not sitting.world.states[seat.state.key].is_rival:
        seat.player, seat.member = None, ""
        seat.save(update_fields=["player", "member"])
        rewind(sitting)
        return
    deadline = running_deadline(sitting.turn)
    hand_over(sitting, seat, None, reason, CARETAKER)
    # The umpire of a private campaign chooses who gets the link.
    listed = sitting.campaign.listed or not sitting.impartial_umpires
    seek_substitute(seat, reason, listed=listed, by=BY)
    proclaim(sitting, BY, f"A caretaker plays {seat} until a substitute comes.", reason, deadline)


def _step_down(sitting: Sitting, umpire: Player) -> None:
    dismiss(sitting, umpire)
    if sitting.impartial_umpires:
        return
    summary, reason = "The campaign goes on with no umpire.", "Its umpire has left the site."
    proclaim(sitting, BY, summary, reason, running_deadline(sitting.turn))
    for seat in sitting.seats:
        if seat.member:
            _give_up(sitting, seat, "No umpire is left to enter its orders.")


def _leave_arena(player: Player) -> None:
    theirs = Game.objects.filter(chairs__player=player)
    company = Chair.objects.filter(game=OuterRef("pk")).exclude(player=player)
    theirs.exclude(Exists(company)).only("pk").delete()
    for code in (
        theirs.exclude(status=Game.Status.OVER).order_by("pk").values_list("code", flat=True)
    ):
        arena.leave(code, player)


def _clear_shelf(player: Player) -> None:
    """A picture stays only while another's briefing or a campaign's map shows it."""
    pictures = {*player.drafts.values_list("picture", flat=True)}
    pictures.update(Holding.objects.filter(player=player).values_list("picture", flat=True))
    player.drafts.all().delete()
    for picture in sorted(filter(None, pictures)):
        release(player, picture)

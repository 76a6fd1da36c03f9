"""Changing who plays and who umpires. Callers hold the campaign's lock."""

from django.utils import timezone

from campaign_site.campaigns.models import new_secret
from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.sitting import Sitting
from campaign_site.notices.models import Notice
from campaign_site.notices.outbox import queue
from campaign_site.orders.sheets import read_sheets, set_ready
from campaign_site.players.models import Player
from campaign_site.rulings.log import publish
from campaign_site.rulings.models import Ruling, running_deadline
from campaign_site.states.models import Seat
from campaign_site.turns.clock import rewind
from campaign_site.umpire.models import Insider, Mandate, Summons


def check_newcomer(sitting: Sitting, seat: Seat, newcomer: Player | str) -> None:
    """A member with no account is known only by name."""
    present = [Insider(player=umpire, name=umpire.name) for umpire in sitting.impartial_umpires]
    if isinstance(newcomer, Player) and sitting.seat_of(newcomer):
        raise RefusedError("You hold a seat in this campaign already.")
    present += [
        Insider(player=each.player, name=each.occupant, state=each.state)
        for each in sitting.seats
        if each.is_human
    ]
    side = sitting.world.side(seat.state.key)
    for insider in [*present, *sitting.campaign.insiders.select_related("state")]:
        if isinstance(newcomer, Player):
            same = insider.player_id == newcomer.pk
        else:
            same = insider.name.casefold() == newcomer.casefold()
        if same and not (insider.state and insider.state.key in side):
            seen = f"the map of {insider.state}" if insider.state else "the whole map"
            raise RefusedError(f"{insider.name} has seen {seen}, so cannot play {seat}.")


def hand_over(
    sitting: Sitting, seat: Seat, newcomer: Player | str | None, reason: str, bot: str = ""
) -> str:
    """Gives a seat to a player, a member or, with None, a bot, and says what it did."""
    if newcomer:
        check_newcomer(sitting, seat, newcomer)
    predecessor = seat.occupant if seat.is_human else "a bot"
    if seat.is_human:
        _see_off(sitting, seat, reason)
    seat.player = newcomer if isinstance(newcomer, Player) else None
    seat.member = newcomer if isinstance(newcomer, str) else ""
    seat.bot, seat.missed = bot, 0
    seat.save(update_fields=["player", "member", "bot", "missed"])
    Summons.objects.filter(seat=seat).delete()
    Mandate.objects.filter(seat=seat).delete()

    sheets, turn = read_sheets(sitting), sitting.turn
    sheet, deadline = sheets[seat.pk], turn.deadline
    set_ready([sheet], False)
    if not newcomer:
        # Anything left on a bot's sheet would pass for the umpire's orders.
        sheet.write(dict.fromkeys(sheet.bodies))
        sheet.write_replies([])
    elif deadline and (length := sitting.campaign.turn_length):
        deadline = max(deadline, (turn.paused or timezone.now()) + length)
    rewind(sitting, sheets, deadline=deadline)
    return f"{newcomer or 'A bot'} takes over {seat} from {predecessor}."


def _see_off(sitting: Sitting, seat: Seat, reason: str) -> None:
    campaign, player = sitting.campaign, seat.player
    campaign.insiders.create(state=seat.state, player=player, name=seat.occupant)
    if not player:
        return
    if player in sitting.umpires:
        # Or else losing the seat would lift their fog.
        _strike_off(sitting, player)
    about = {"campaign": campaign.name, "seat": str(seat), "reason": reason}
    queue([Notice(kind="relieved", player=player, about=about)])


def _strike_off(sitting: Sitting, umpire: Player) -> None:
    sitting.campaign.umpires.remove(umpire)
    sitting.campaign.summonses.filter(umpire=umpire).delete()
    sitting.umpires.remove(umpire)


def dismiss(sitting: Sitting, umpire: Player) -> None:
    if not sitting.seat_of(umpire):
        sitting.campaign.insiders.create(player=umpire, name=umpire.name)
    _strike_off(sitting, umpire)
    sitting.turn.change()


def answer(sitting: Sitting, summons: Summons, player: Player) -> None:
    old_deadline = running_deadline(sitting.turn)
    if seat := next((seat for seat in sitting.seats if seat.pk == summons.seat_id), None):
        summary = hand_over(sitting, seat, player, summons.reason)
    elif sitting.seat_of(player) or player in sitting.umpires:
        raise RefusedError("You have a part in this campaign already.")
    else:
        sitting.campaign.umpires.add(player)
        summons.delete()
        summary = f"{player} joins the campaign as an umpire."
    ruling = Ruling(
        token=new_secret(),
        umpire=summons.umpire,
        summary=summary,
        reason=summons.reason,
        old_deadline=old_deadline,
    )
    publish(sitting, ruling)

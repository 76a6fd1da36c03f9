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
from campaign_site.turns.clock import give_full_turn, rewind
from campaign_site.turns.opening import tell
from campaign_site.turns.tenures import begin_tenures, end_tenure
from campaign_site.umpire.models import LISTING_LIFE, Insider, Mandate, Summons


def check_newcomer(sitting: Sitting, seat: Seat, newcomer: Player | str) -> None:
    """A member with no account is known only by name."""
    present = [Insider(player=umpire, name=umpire.name) for umpire in sitting.impartial_umpires]
    if isinstance(newcomer, Player) and sitting.seat_of(newcomer):
        raise RefusedError("You hold a seat in this campaign already.")
    present += [
        Insider(player=each.player, name=each.true_name, state=each.state)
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


def check_in_the_running(sitting: Sitting, seat: Seat) -> None:
    if not sitting.world.states[seat.state.key].is_rival:
        raise RefusedError(f"{seat.state} is no longer in the running.")


def seek_substitute(
    seat: Seat, reason: str, *, listed: bool, umpire: Player | None = None, by: str = ""
) -> None:
    """Nothing changes until someone accepts. It takes the place of any earlier offer."""
    Summons.objects.filter(seat=seat).delete()
    summons = Summons(
        campaign_id=seat.campaign_id, seat=seat, umpire=umpire, by=by, reason=reason, listed=listed
    )
    if listed:
        summons.expires = timezone.now() + LISTING_LIFE
    summons.save()


def hand_over(
    sitting: Sitting, seat: Seat, newcomer: Player | str | None, reason: str, bot: str = ""
) -> str:
    """Gives a seat to a player, a member or, with None, a bot, and says what it did."""
    check_in_the_running(sitting, seat)
    if newcomer:
        check_newcomer(sitting, seat, newcomer)
    predecessor = seat.occupant if seat.is_human else "a bot"
    if seat.is_human:
        _see_off(sitting, seat, reason)
    seat.player = newcomer if isinstance(newcomer, Player) else None
    seat.member = newcomer if isinstance(newcomer, str) else ""
    seat.bot, seat.missed, seat.away_until = bot, 0, None
    seat.save(update_fields=["player", "member", "bot", "missed", "away_until"])
    end_tenure(seat)
    begin_tenures(sitting.campaign, [seat])
    Summons.objects.filter(seat=seat).delete()
    Mandate.objects.filter(seat=seat).delete()

    sheets = read_sheets(sitting)
    sheet = sheets[seat.pk]
    set_ready([sheet], False)
    if not newcomer:
        # Anything left on a bot's sheet would pass for the umpire's orders.
        sheet.write(dict.fromkeys(sheet.bodies))
        sheet.write_replies([])
    else:
        give_full_turn(sitting)
    rewind(sitting, sheets)
    if sitting.campaign.hides_names:
        return f"{seat} passes to {'a new player' if newcomer else 'a bot'}."
    return f"{newcomer or 'A bot'} takes over {seat} from {predecessor}."


def _see_off(sitting: Sitting, seat: Seat, reason: str) -> None:
    campaign, player = sitting.campaign, seat.player
    campaign.insiders.create(state=seat.state, player=player, name=seat.true_name)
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
        tell(sitting, "substitute", [player])
    elif sitting.seat_of(player) or player in sitting.umpires:
        raise RefusedError("You have a part in this campaign already.")
    else:
        sitting.campaign.umpires.add(player)
        summons.delete()
        summary = f"{player} joins the campaign as an umpire."
    ruling = Ruling(
        token=new_secret(),
        umpire=summons.umpire,
        by=summons.by,
        summary=summary,
        reason=summons.reason,
        old_deadline=old_deadline,
    )
    publish(sitting, ruling)

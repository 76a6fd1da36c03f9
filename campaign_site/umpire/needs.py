from collections.abc import Iterator

from campaign_site.orders.desk import Desk
from campaign_site.play.needs import Need, finds_needs
from campaign_site.turns.attendance import has_gone_quiet, in_play
from campaign_site.umpire.hooked import lacks_mandate


@finds_needs
def reason_for_proxy(desk: Desk) -> Iterator[Need]:
    visit = desk.visit
    if visit.seat and lacks_mandate(visit):
        yield Need(
            f"To order for {visit.occupant(visit.seat)}, give your reason first",
            visit.url("umpire:mandate", seat=visit.seat.pk, **{"as": None}),
            "Until then you can only look.",
        )


@finds_needs
def seats_to_see_to(desk: Desk) -> Iterator[Need]:
    visit = desk.visit
    if visit.seat or not visit.is_impartial:
        return
    if visit.turn.paused:
        yield Need("The clock is paused", visit.url("umpire:resume"), "No turn closes meanwhile.")
    for sheet in desk.sheets.values():
        seat = sheet.seat
        if sheet.ready or not in_play(visit.sitting, seat):
            continue
        if seat.member:
            yield Need(
                f"Enter {seat.member}'s orders for {seat}",
                visit.url("play:game", **{"as": seat.pk}),
                "Press Ready there when they are all in.",
            )
        elif has_gone_quiet(sheet):
            yield Need(
                f"{visit.occupant(seat)} has missed {seat.missed} turns as {seat}",
                visit.url("umpire:replace", seat=seat.pk),
                "The seat does nothing until you replace them or give its orders.",
            )

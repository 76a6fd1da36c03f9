"""Dates for the table. Callers hold the campaign's lock."""

from datetime import datetime

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.tabletop.engagements import OpenBattle


def book(battle: OpenBattle, date: datetime, venue: str) -> None:
    """Once a battle is overdue a new date takes both sides, so that one alone cannot stall."""
    battle.check_voice()
    fixture = battle.fixture
    if (fixture.date, fixture.venue) == (date, venue):
        return
    if fixture.date != date:
        fixture.proposed_by = battle.side if battle.is_overdue else ""
    fixture.date, fixture.venue = date, venue
    _save(battle, "proposed" if fixture.proposed_by else "booked")


def agree(battle: OpenBattle, seen: datetime) -> None:
    _check_date(battle, seen)
    if battle.may_agree:
        battle.fixture.proposed_by = ""
        _save(battle, "booked")
    elif battle.fixture.proposed_by:
        raise RefusedError("Only the other side or the umpire can agree a date, before it comes.")


def cancel(battle: OpenBattle, seen: datetime) -> None:
    battle.check_voice()
    fixture = battle.fixture
    if fixture.date:
        _check_date(battle, seen)
        fixture.date, fixture.venue, fixture.proposed_by = None, "", ""
        _save(battle, "cancelled")


def _check_date(battle: OpenBattle, seen: datetime) -> None:
    battle.check_voice()
    if battle.fixture.date != seen:
        raise RefusedError("Nothing was done: the date has changed since you opened that page.")


def _save(battle: OpenBattle, news: str) -> None:
    fixture = battle.fixture
    fixture.save()
    battle.send_word(news, date=fixture.date and fixture.date.isoformat(), words=fixture.venue)

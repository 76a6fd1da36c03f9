"""Entering, confirming and disputing a result. Callers hold the campaign's lock."""

import msgspec

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.rulings.forms import RulingForm
from campaign_site.rulings.log import log_ruling
from campaign_site.tabletop.engagements import OpenBattle
from campaign_site.tabletop.preview import Preview
from campaign_site.turns.between import take_step
from rules.field.engagements import Report, Settle


def check_may_report(battle: OpenBattle) -> None:
    battle.check_voice()
    if not battle.may_report:
        raise RefusedError("The other side has entered a result. Confirm or dispute that first.")


def enter(battle: OpenBattle, report: Report, seal: str) -> None:
    """A side's report waits for the other's word, unless there is nobody at all to give one."""
    fixture = battle.fixture
    if battle.stage == "reported" and (fixture.reported_by, battle.report) == (battle.side, report):
        return
    _check_seal(battle, seal)
    fixture.report, fixture.reported_by = msgspec.to_builtins(report), battle.side
    fixture.version, fixture.objection = fixture.version + 1, ""
    if battle.counts_at_once:
        _announce(battle, _count(battle, report))
    else:
        fixture.save()
        summary = Preview(battle, report).summary
        battle.send_word("reported", *battle.confirmers(battle.side), words=summary)


def confirm(battle: OpenBattle, seal: str) -> None:
    _announce(battle, _count(battle, _answered(battle, seal)))


def dispute(battle: OpenBattle, seal: str, objection: str) -> None:
    _answered(battle, seal)
    fixture = battle.fixture
    if not fixture.objection:
        fixture.objection = objection
        fixture.disputed_on = fixture.disputed_on or battle.visit.turn.number
        fixture.save()
        battle.send_word("disputed", words=objection)


def rule(battle: OpenBattle, report: Report, seal: str, form: RulingForm) -> None:
    """The umpire's report counts at once."""
    _check_seal(battle, seal)
    verb = "entered"
    if battle.fixture.reported_by:
        verb = "upheld" if report == battle.report else "amended"
    readers, summary = _affected(battle), _count(battle, report)
    step = battle.visit.sitting.turn.head
    log_ruling(form, f"The result is {verb}, and counts. {summary}", readers, step)


def settle(battle: OpenBattle, form: RulingForm) -> None:
    readers = _affected(battle)
    step = take_step(battle.visit.sitting, Settle(battle.engagement.canton))
    log_ruling(form, f"The battle at {battle.place} is settled by the dice.", readers, step)


def _affected(battle: OpenBattle) -> list[str]:
    return [ally for state in battle.engagement.states for ally in battle.visit.view.side(state)]


def _check_seal(battle: OpenBattle, seal: str) -> None:
    if seal != battle.seal:
        raise RefusedError(
            f"Nothing was done: the result at {battle.place} has changed since you opened that "
            "page. Look at it again."
        )


def _answered(battle: OpenBattle, seal: str) -> Report:
    if not battle.may_answer or not battle.report:
        raise RefusedError("There is no result here for you to confirm or dispute.")
    _check_seal(battle, seal)
    return battle.report


def _count(battle: OpenBattle, report: Report) -> str:
    summary, fixture = Preview(battle, report).summary, battle.fixture
    fixture.report = msgspec.to_builtins(report)
    take_step(battle.visit.sitting, report)
    fixture.counted_on = battle.visit.turn.number
    fixture.save()
    return summary


def _announce(battle: OpenBattle, summary: str) -> None:
    battle.send_word("counted", words=summary, fought=battle.fixture.counted_on)

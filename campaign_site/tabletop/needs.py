from collections.abc import Iterator

from campaign_site.orders.desk import Desk
from campaign_site.play.needs import Need, finds_needs
from campaign_site.tabletop.engagements import OpenBattle, open_battles
from campaign_site.tabletop.hearings import open_hearings


def _task(battle: OpenBattle) -> str:
    stage, place = battle.stage, battle.place
    if battle.is_judge and stage == "disputed":
        return f"Rule on the disputed result at {place}"
    if battle.is_judge and stage == "reported":
        return f"The result at {place} awaits confirmation: you may rule on it"
    if stage == "reported":
        return f"Confirm or dispute the result at {place}" if battle.may_answer else ""
    if stage == "disputed":
        ours = battle.side == battle.fixture.reported_by
        alone = not battle.visit.sitting.impartial_umpires
        return f"Your result at {place} is disputed: agree another" if ours and alone else ""
    if battle.may_agree:
        return f"Agree the date proposed for the battle at {place}"
    if battle.side and not battle.date_to_come:
        return f"Book a date, or enter the result, for the battle at {place}"
    return ""


@finds_needs
def engagements(desk: Desk) -> Iterator[Need]:
    for battle in open_battles(desk.visit):
        if task := _task(battle):
            yield Need(task, battle.url, battle.default)


@finds_needs
def appeals(desk: Desk) -> Iterator[Need]:
    for hearing in open_hearings(desk.visit):
        appeal = f"the appeal for Glory at {hearing.place}"
        if desk.visit.is_judge:
            yield Need(f"Rule on {appeal}", hearing.url)
        elif hearing.may_vote and hearing.own_vote is None:
            yield Need(f"Vote on {appeal}", hearing.url, "Silence counts neither way.")
        elif hearing.appeal.by == desk.visit.state and hearing.may_count:
            yield Need(f"Count the votes on {appeal}", hearing.url)

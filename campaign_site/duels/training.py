"""A state's praetors, and the lessons that each could have."""

from typing import NamedTuple

from campaign_site.orders.desk import Desk
from rules.contests.duel import Champion
from rules.court.duels import PAID_IN, TrainPraetor, champion_of
from rules.court.items import praetors
from rules.world.catalogue.codex import HIT_POINTS_A_LESSON
from rules.world.catalogue.purse import Purse
from rules.world.pieces import Item, Lesson


class Course(NamedTuple):
    lesson: Lesson
    gain: str
    price: Purse


class Pupil(NamedTuple):
    praetor: Item
    champion: Champion
    flavour: str
    # This turn's lessons: each one's slot, its words and its warnings.
    booked: list[tuple[int, str, list[str]]]
    courses: list[Course]


def _gain(lesson: Lesson) -> str:
    return f"+{HIT_POINTS_A_LESSON} hit points" if lesson == "hit_points" else f"+1 {lesson}"


def pupils_of(desk: Desk) -> list[Pupil]:
    """Lessons are priced as they would be after the orders already given."""
    view, state = desk.visit.view, desk.visit.state
    if not state or not (owned := praetors(view, state)):
        return []
    gives_orders = desk.may_order and desk.command.number == 1
    after, accounts = desk.rehearse(desk.orders) if gives_orders else (view, [])
    pupils = []
    for praetor in owned:
        booked = [
            (each.slot, _gain(each.order.lesson), each.warnings)
            for each in accounts
            if isinstance(each.order, TrainPraetor) and each.order.praetor == praetor.entry
        ]
        orders = [TrainPraetor(praetor.entry, lesson) for lesson in PAID_IN if gives_orders]
        courses = [
            Course(order.lesson, _gain(order.lesson), order.price(after, state))
            for order in orders
            if not order.objection(after, state)
        ]
        flavour = view.codex.entries[praetor.entry].flavour
        pupils.append(Pupil(praetor, champion_of(view, praetor), flavour, booked, courses))
    return pupils

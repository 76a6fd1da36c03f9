"""A report and a map on paper, for one seat or for each in turn."""

from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from campaign_site.cantons.liveries import Livery
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.judging.access import as_umpire
from campaign_site.orders.desk import Desk
from campaign_site.orders.sheets import Sheets, read_sheets
from campaign_site.play.frame import drawn, page
from campaign_site.play.planning import Plan
from campaign_site.reports.turns import Course, TurnReport, course_of
from campaign_site.rulings.models import Ruling
from campaign_site.rulings.reading import entries, rulings_of
from rules.world.pieces import Legion

BEFORE_IDS = (' id="', ' href="#', '"url(#')


class Printout:
    """One visit's pages. What all of them draw on is read once, and each sees its own part."""

    def __init__(
        self, visit: Visit, sheets: Sheets, courses: dict[int, Course], rulings: list[Ruling]
    ) -> None:
        self.visit = visit
        self.desk = Desk(visit)
        self.desk.sheets = sheets
        self.reports = [TurnReport(visit, number, course) for number, course in courses.items()]
        self.entries = entries(visit, rulings)

    @property
    def livery(self) -> Livery | None:
        return self.visit.sitting.liveries.get(self.visit.state or "")

    @property
    def map(self) -> SafeString:
        """With ids of its own: on one page, every map would otherwise get the first one's fog."""
        seat = self.visit.seat.pk if self.visit.seat else ""
        svg: str = drawn(self.visit, marks=self.reports[0].marks)
        for lead in BEFORE_IDS:
            svg = svg.replace(lead, f"{lead}seat{seat}-")
        return SafeString(svg)

    @property
    def legions(self) -> list[tuple[Legion, str, bool]]:
        """All in sight with their places, the seat's own first."""
        view, seat = self.visit.view, self.visit.seat
        own = view.legions_of(seat.command) if seat else []
        rows = [(x, view.board[x.canton].name, x in own) for x in view.legions.values()]
        return sorted(rows, key=lambda row: not row[2])

    @property
    def marches(self) -> list[tuple[str, list[str]]]:
        """Where each legion can go, since a large map on A4 names only its chief places."""
        board = self.visit.view.board
        return [
            (legion.name, sorted(board[to].name + "*" * way.forced for to, way in routes.items()))
            for legion, routes in Plan(self.desk).routes.items()
            if routes
        ]

    @cached_property
    def orders(self) -> list[str]:
        return [self.desk.teller.order(order) if order else "" for order in self.desk.orders]

    @property
    def proposals(self) -> list[str]:
        return [self.desk.teller.say("proposal", each.kind, each) for each in self.desk.proposals]


def _print(request: HttpRequest, visit: Visit, readers: list[Visit]) -> HttpResponse:
    sitting, now = visit.sitting, visit.turn.number
    since = max(1, now - 1)
    courses = {number: course_of(sitting, number) for number in range(since, now + 1)}
    sheets, rulings = read_sheets(sitting), list(rulings_of(visit).filter(turn__gte=since))
    printouts = [Printout(reader, sheets, courses, rulings) for reader in readers]
    desk = next((each.desk for each in printouts if each.visit is visit), Desk(visit))
    desk.sheets = sheets
    return page(request, desk, "umpire/print.html", printouts=printouts)


@require_safe
@campaign_page
def own(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _print(request, visit, [visit])


@require_safe
@campaign_page
def everyone(request: HttpRequest, visit: Visit) -> HttpResponse:
    visit = as_umpire(visit)
    seats = [seat for seat in visit.sitting.seats if seat.is_human]
    return _print(request, visit, [Visit(visit.sitting, visit.player, str(s.pk)) for s in seats])

"""How a seat stands, for whoever takes it over or comes back to it."""

from campaign_site.orders.desk import Desk
from campaign_site.play.needs import needs_of
from campaign_site.reports.standings import standings
from campaign_site.reports.templatetags.wording import count, listed, ordinal

RECENT_TURNS = 3


class Summary:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.view = desk.visit.view
        self.state = desk.command.state

    @property
    def story(self) -> str:
        plans = self.desk.visit.campaign.briefing.states
        return next(plan.story for plan in plans if plan.id == self.state)

    @property
    def sections(self) -> list[tuple[str, list[str]]]:
        desk, words = self.desk, self.desk.visit.campaign.words
        orders = [desk.teller.order(order) for order in desk.orders if order]
        sections = [
            ("The boards", self._boards()),
            ("Friends and enemies", self._treaties()),
            (f"Your {words['legions']}", self._legions()),
            (f"Your {words['strongholds']}", self._strongholds()),
            ("Orders already saved, which you may change", orders),
            ("Waiting for you", [need.text for need in needs_of(desk)]),
        ]
        return [(title, lines) for title, lines in sections if lines]

    @property
    def recent_turns(self) -> range:
        return range(self.view.turn - 1, 0, -1)[:RECENT_TURNS]

    def _boards(self) -> list[str]:
        return [
            f"{board.name.title()}: {count(row.points)} points, {ordinal(row.place)} place"
            for board in standings(self.desk.visit).boards
            for row in board.rows
            if row.state.id == self.state and row.place
        ]

    def _treaties(self) -> list[str]:
        view = self.view
        headings = {"war": "At war with", "peace": "At peace with", "closed": "Borders closed with"}
        names: dict[str, list[str]] = {}
        for key, other in view.states.items():
            if key != self.state and not other.out:
                is_ally = key in view.side(self.state)
                relation = view.treaties.relation(self.state, key)
                heading = "Allied with" if is_ally else headings[relation]
                names.setdefault(heading, []).append(other.name)
        return [f"{heading} {listed(states)}" for heading, states in sorted(names.items())]

    def _legions(self) -> list[str]:
        return [
            f"{each.name}: {count(each.men)} men in {self.view.board[each.canton].name}"
            + (", pinned in battle" if each.pinned else "")
            for each in self.view.legions_of(self.desk.command)
        ]

    def _strongholds(self) -> list[str]:
        names = [self.view.board[canton].name for canton in self.view.strongholds_of(self.state)]
        return [listed(names)] if names else []

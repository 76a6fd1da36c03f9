"""The questions put to a household. One with no page or template of its own gets buttons."""

from typing import NamedTuple

from campaign_site.orders.desk import Desk
from campaign_site.reports.wording import phrasebook
from rules.codec import encode
from rules.court.powers import ChooseAvatar
from rules.court.tribute import KeepTribute
from rules.court.vendettas import ClaimVendetta, WaiveVendetta
from rules.world.households import Offer
from rules.world.play import Question, Reply


class Answer(NamedTuple):
    reply: Reply
    label: str
    json: str
    chosen: bool


class Asked:
    def __init__(self, desk: Desk, question: Question) -> None:
        self.desk = desk
        self.question = question
        self.reply = desk.reply_on(question.topic)
        self.anchor = question.topic.replace("/", "-")

    @property
    def text(self) -> str:
        return self.desk.teller.question(self.question)

    def _worded(self, reply: Reply) -> str:
        about, teller = self.question.about, self.desk.teller
        if isinstance(reply, KeepTribute) and isinstance(about, Offer):
            return f"Keep {reply.amount(about)}"
        if isinstance(reply, ChooseAvatar):
            presets = self.desk.visit.view.codex.catalogue.presets.values()
            named = (x.name for x in presets if ChooseAvatar(x.powers, x.perks) == reply)
            return next(named, teller.reply(reply))
        if ("answer", self.question.kind) in phrasebook():
            return teller.say("answer", self.question.kind, reply)
        return teller.reply(reply)

    @property
    def said(self) -> str:
        return self._worded(self.reply) if self.reply else ""

    @property
    def silence(self) -> str:
        """Its deadline and its default."""
        question = self.question
        default = self._worded(question.default)
        if question.kind == "champion":
            default = "Send your mightiest praetor, or forfeit if you have none"
        return f"Due when turn {question.due} closes. Silence means: {default}."

    @property
    def answers(self) -> list[Answer]:
        return [
            Answer(each, self._worded(each), encode(each).decode(), each == self.reply)
            for each in self.question.options
        ]

    @property
    def page(self) -> str | None:
        """For a question whose options are only examples."""
        visit, default = self.desk.visit, self.question.default
        if isinstance(default, ClaimVendetta | WaiveVendetta):
            return visit.url("court:terms", rival=default.rival)
        name = {"avatar": "court:avatar", "champion": "duels:list"}.get(self.question.kind)
        return visit.url(name) if name else None

    @property
    def url(self) -> str:
        return self.page or f"{self.desk.visit.url('court:hall')}#{self.anchor}"

    @property
    def templates(self) -> list[str]:
        return [f"court/questions/{name}.html" for name in (self.question.kind, "any")]


def asked_at(desk: Desk) -> list[Asked]:
    if not desk.visit.view.court:
        return []
    return [Asked(desk, each) for each in desk.questions if each.default.courtly]


def asked_on(desk: Desk, topic: str) -> Asked | None:
    return next((each for each in asked_at(desk) if each.question.topic == topic), None)

import re

from campaign_site.reports.wording import Teller, phrasebook
from rules import view
from rules.kinds import REPLIES, kinds_of
from rules.politics.ledger import Scored
from rules.replies import questions
from rules.turn import OrderBegun, OrderEnded
from rules.world.play import Event, tag_of
from tests.rules.court.campaigns import moments
from tests.rules.court.courts import WORDS


def test_every_court_event_and_reply_has_its_phrase():
    events = [kind for kind in kinds_of(Event) if kind.__module__.startswith("rules.court")]
    wanted = {("event", tag_of(kind)) for kind in events} | {("reply", tag) for tag in REPLIES}
    assert wanted - phrasebook().keys() == set()


def test_all_that_happens_at_court_can_be_told_without_a_code_word():
    said = set()
    for _, (before, _, after, dispatches) in moments():
        teller = Teller(WORDS, before, after)
        for _, event in dispatches:
            said.update(teller.sentences([event]), teller.sentences([event], "forecast"))
            if isinstance(event, OrderBegun):
                said.add(teller.order(event.order))
            elif isinstance(event, OrderEnded) and event.failure:
                said.add(teller.problem(event.failure))
            elif isinstance(event, Scored):
                said.add(teller.cause(event))
        for state in after.states:
            for question in questions(view(after, state), state):
                said.update([teller.question(question)], map(teller.reply, question.options))
    assert "Raise Wrath" in said
    assert [line for line in said if re.search(r"[_{}]|None|^$| [.,]", line)] == []

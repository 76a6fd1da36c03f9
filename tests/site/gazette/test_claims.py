"""Every claim of self-played campaigns, checked against the journal by other means."""

import re
from collections import Counter

import pytest
from django.template import Context, Variable, VariableDoesNotExist
from django.template.base import VariableNode

from campaign_site.chronicle.telling import tell
from campaign_site.gazette.desks import notices
from campaign_site.gazette.issues import Issue, latest_issue
from campaign_site.gazette.voices import Voice, phrases
from rules.briefings import SHIPPED
from rules.court.vendettas import VendettaClaimed
from rules.field.battles import BattleFought
from rules.field.ground import CantonTaken
from rules.politics.alliances import AllianceJoined, AllianceLeft
from rules.politics.ledger import Scored
from rules.politics.peace import PeaceSigned
from rules.politics.victory import clear_leader, would_win
from rules.politics.war import WarDeclared
from rules.world.play import tag_of, witnessed
from rules.world.theme import themes
from tests.rules.finishing import shipped
from tests.site.played import play, seeded

WINNERS = {"won": "attacker", "repulsed": "defender", "undecided": "draw"}


class Journal:
    def __init__(self, sitting):
        steps = list(sitting.live_steps)
        self.worlds = [sitting.world_after(step) for step in steps]
        self.events = [witnessed(step.dispatches, None) for step in steps]

    def of(self, kind, first, last, **fields):
        found = (e for turn in self.events[first : last + 1] for e in turn if isinstance(e, kind))
        return [e for e in found if all(getattr(e, name) == fields[name] for name in fields)]

    def scores(self, turn, board):
        return {state.id: state.points(board) for state in self.worlds[turn].rivals()}

    def leader(self, turn, board):
        (first, best), (_, second) = Counter(self.scores(turn, board)).most_common(2)
        return first if best > second else None


def is_true(journal, turn, told):
    key, facts, event = told
    state, other, canton, since = map(facts.get, ("state", "other", "canton", "since"))
    before, after = journal.worlds[turn - 1 : turn + 1]
    now = journal.events[turn]
    here = journal.of(BattleFought, turn, turn, canton=canton)
    theirs = [
        b for b in here if (b.attackers, b.defenders) == (facts.get("states"), facts.get("others"))
    ]
    taken = CantonTaken(canton, state, other, stronghold=True) in now
    match key.removesuffix("_often"):
        case "won" | "repulsed" | "undecided" as result:
            return sum(b.winner == WINNERS[result] for b in theirs) >= facts["times"]
        case "losses" | "unscathed" | "wasted" | "bloodless":
            runs = (theirs[i:j] for j in range(len(theirs) + 1) for i in range(j))
            sums = [tuple(sum(b.losses[side] for b in run) for side in (0, 1)) for run in runs]
            lost, killed = facts["lost"], facts["killed"]
            spared = key in ("unscathed", "bloodless"), key in ("wasted", "bloodless")
            return (lost, killed) in sums and spared == (not lost, not killed)
        case "captured":
            return taken and any(
                b.attackers[:1] == (state,) and b.winner == "attacker" for b in here
            )
        case "walked_in":
            return taken and not here
        case "occupied" | "seized":
            return taken and facts["value"] == after.board[canton].value
        case "retaken" | "snatched_back":
            when = since or turn
            return taken and journal.of(CantonTaken, when, when, canton=canton, former=state)
        case "first_fall":
            return all(world.owners.get(canton) == other for world in journal.worlds[:turn])
        case "changes_hands":
            return len(journal.of(CantonTaken, 1, turn, canton=canton)) == facts["times"]
        case "fought_over":
            return len(journal.of(BattleFought, 1, turn, canton=canton)) == facts["times"]
        case "first_battle":
            return journal.of(BattleFought, 1, turn)[0] in here
        case "bloodiest":
            worst = max(sum(b.losses) for b in journal.of(BattleFought, 1, turn))
            return worst == facts["dead"] and worst in [sum(b.losses) for b in here]
        case "former_allies":
            return other in journal.of(AllianceLeft, since, since, state=state)[0].members
        case "reprisal":
            return state in journal.of(AllianceLeft, since, since, state=other)[0].members
        case "war":
            return WarDeclared(state, facts["others"]) in now
        case "betrayal" | "reconciled":
            sides = {ally for world in journal.worlds[:turn] for ally in world.side(state)}
            joins = journal.of(AllianceJoined, 1, turn)
            sides.update(*({j.state, *j.members} for j in joins if state in (j.state, *j.members)))
            left = not since or journal.of(AllianceLeft, since, since, state=state)
            return left and sides >= set(facts["others"])
        case "stakes":
            held = Counter(before.owners.get(each) for each in before.board.strongholds)
            return (facts["ours"], facts["theirs"]) == (
                held[state],
                sum(held[each] for each in facts["others"]),
            )
        case "broken_peace" | "peace_ripened":
            peaces = journal.of(PeaceSigned, since, since)
            return any({state, other} == set(pair) for p in peaces for pair in p.proposal.pairs)
        case "peace":
            offers = (each.proposal for each in journal.of(PeaceSigned, turn, turn))
            return (facts["states"], facts["others"]) in [(o.senders, o.targets) for o in offers]
        case "alliance":
            return AllianceJoined(state, facts["others"]) in now
        case "walkout":
            return AllianceLeft(state, facts["others"]) in now
        case "new_leader":
            *_, second, best = sorted(journal.scores(turn, facts["board"]).values())
            leaders = [journal.leader(each, facts["board"]) == state for each in (turn - 1, turn)]
            return leaders == [False, True] and (facts["points"], facts["margin"]) == (
                best,
                best - second,
            )
        case "long_lead":
            return {journal.leader(each, facts["board"]) for each in range(since, turn)} == {other}
        case "comeback":
            scores = journal.scores(since, facts["board"])
            return scores.pop(state) < min(scores.values())
        case "gain_by_deed" | "gain_by_income" | "gain_by_enemy_killed":
            return journal.of(Scored, turn, turn, cause=key.removeprefix("gain_by_"), **facts)
        case "poised" | "victory":
            led = {clear_leader(after, board) for board in facts["boards"]}
            return led == {state} == {would_win(after)} and bool(after.outcome) == (key != "poised")
        case "checked":
            return (would_win(before), would_win(after)) == (state, None)
        case "drawn" | "last_rival":
            return after.outcome.winner == state
        case "old_grudge":
            claimed = (each.vendetta.pair for each in journal.of(VendettaClaimed, 1, turn))
            return list(claimed).count(event.vendetta.pair) == facts["times"]
        case "vendetta_won" | "vendetta_lost":
            won = event.winner == event.vendetta.claimant
            return event in now and event.winner != other and won == (key == "vendetta_won")
        case "quiet":
            return not journal.of((BattleFought, WarDeclared, PeaceSigned), turn, turn)
    return event in now


@pytest.fixture
def strict(monkeypatch):
    """Every phrase for a claim, in every voice, must find what it names and read as a sentence."""
    say, tried = Voice.say, Counter()

    def checked(voice, told, section="line"):
        shape = section, told.key, tuple(map(bool, told.facts.values()))
        tried[shape] += 1
        options = (phrases(theme).get((section, told.key), ()) for theme in themes())
        for phrase in (each for found in options for each in found if tried[shape] == 1):
            context = Context(voice._context(told), autoescape=False)
            for node in phrase.nodelist:
                if isinstance(node, VariableNode) and isinstance(
                    node.filter_expression.var, Variable
                ):
                    try:
                        node.filter_expression.var.resolve(context)
                    except VariableDoesNotExist:
                        pytest.fail(f"{told.key} has no {node.token.contents}")
            text = " ".join(phrase.render(context).split())
            assert text and not re.search(r"\bNone\b(?! suffered)| [,.]|[\[\]{}]", text), text
        return say(voice, told, section)

    monkeypatch.setattr(Voice, "say", checked)


@pytest.mark.parametrize(
    ("name", "bot"), [*((x, "plain") for x in SHIPPED), ("infernal", "random")]
)
def test_nothing_is_stated_that_did_not_happen(db, strict, name, bot):
    sitting = play(seeded(shipped(name), name, humans=[]), bot=bot).sitting
    journal, checked = Journal(sitting), Counter()
    for turn in range(1, latest_issue(sitting) + 1):
        issue = Issue(sitting, turn)
        articles = [issue.lead, *(each for each, _ in issue.reports), *issue.lesser_reports]
        articles += [each for column in issue.columns.values() for each in column]
        said = [article.story for article in articles]
        assert issue.lead.story.weight == max(story.weight for story in said)
        reported = {story.canton for story in said}
        assert reported >= {battle.canton for battle in journal.of(BattleFought, turn, turn)}
        for told in (each for story in said for each in (story.headline, *story.claims)):
            assert is_true(journal, turn, told), (turn, told)
            checked[told.key] += 1
    assert len(checked) >= 10
    assert "Chapter 2" in tell(sitting)


def test_a_theme_replaces_only_phrases_that_exist_and_every_notice_has_a_headline():
    for theme in themes():
        assert phrases(theme).keys() == phrases("classic").keys()
    for kind in notices.WEIGHTS:
        assert ("headline", tag_of(kind)) in phrases("classic")

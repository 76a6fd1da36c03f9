import json
import re
from html import unescape

import pytest
from django.test import Client

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.chronicle.chapters import spans
from campaign_site.chronicle.models import Share
from campaign_site.chronicle.records import record_of, verify_campaign
from campaign_site.journal.models import Step
from campaign_site.journal.sitting import locked
from campaign_site.turns.between import take_step
from rules import view
from rules.amendments import AmendOwner
from rules.field.engagements import Report
from rules.politics.resigning import Resign
from rules.record import read_record, summarise
from rules.steps import RULES_VERSION
from rules.verify import Finding, verify
from tests.rules.finishing import shipped
from tests.site.campaigns import Table, legion, road_briefing
from tests.site.played import play, seeded, short_war
from tests.site.press.talking import say, spectator
from tests.site.reading import text_of
from tests.site.umpiring import mail_to, rule


@pytest.fixture
def ended(db):
    table = short_war()
    table.close()
    return table


def story(person):
    return unescape(text_of(person.read("chronicle:read")))


def test_nothing_is_given_out_before_the_end(db):
    table = short_war()
    for person in (table.france, table.umpire):
        for part in ((), ("file",), ("record",)):
            assert person.get("chronicle:read", *part).status_code == 404
        assert person.post("chronicle:share").status_code == 404
    with pytest.raises(RefusedError, match="not given out before the end"):
        record_of(table.sitting)


def test_it_tells_the_story_and_each_players_decisive_orders(ended):
    told = story(ended.russia)
    assert "How France won, in three turns and one battle that cost 12,000 men." in told
    assert re.search(r"The turning point · turn 2 .*?Vienna.*? Watch turn 2", told)
    assert re.search(
        r"a decisive order Guard marches to Vienna by Linz France took[^.]*Vienna", told
    )
    assert "Guard Ended at Vienna with 19,000 men 1 9,000" in told
    assert "Hussars Destroyed at Ulm in turn 1 1 3,000" in told
    address = ended.url("chronicle:read")
    assert address in ended.france.read("play:boards") and address in mail_to(ended.france)[-1]


def test_secrets_open_but_not_messages_or_notes(db):
    allies, settings = ["austria", "russia"], {"last_turn": 2, "overtime": 0}
    wars = [["france", ally] for ally in allies]
    table = Table(road_briefing(settings=settings, alliances=[allies], wars=wars))
    say(table.france, "state-russia", "Meet me at Tilsit")
    table.france.post("press:notes", text="Never trust the Tsar", token="a-note")
    assert table.campaign.messages.exists() and table.campaign.notes.exists()
    table.france.order("offer_peace", target="austria")
    table.russia.order("declare_war", target="austria")
    table.close()
    table.austria.post(
        "play:reply", reply='{"reply": "accept", "proposal": "peace", "from": "france"}'
    )
    table.close()
    told = story(table.france)
    assert "In turn 1 Russia gave the order for war on Austria." in told
    assert re.search("Austria had accepted it; Russia had not|Austria said yes.*from Russia", told)
    for part in ("file", "record"):
        text = table.france.read("chronicle:read", part)
        assert "Tilsit" not in text and "Tsar" not in text


def test_an_order_is_credited_with_the_table_battle_that_it_began(db):
    table = Table(road_briefing(settings={"battles": "tabletop", "last_turn": 2, "overtime": 0}))
    table.france.march("guard", "ulm")
    table.close()
    with locked(table.campaign.slug) as sitting:
        take_step(sitting, Report("ulm", "attacker", {"guard": 1_000, "hussars": 7_000}))
    table.close()
    assert re.search(r"Turn 1 · a decisive order Guard.*?\+7 Military, −1 Pol", story(table.france))


def test_a_campaign_with_no_closing_has_a_chronicle(table):
    with locked(table.campaign.slug) as sitting:
        take_step(sitting, Resign("austria"))
        take_step(sitting, Resign("russia"))
    assert "How France won, in one turn and without a battle." in story(table.france)


def test_names_stay_text(db):
    name = "</script><img src=x>"
    table = short_war(legions=[legion("guard", "france", "baden", 9_000) | {"name": name}])
    table.close()
    assert "<img src=x>" not in table.france.read("chronicle:read", "file")
    assert name in story(table.france)


def test_the_link_is_made_and_revoked_by_participants_alone(ended):
    watcher = spectator(ended)
    assert ended.stranger().post("chronicle:share").status_code == 404
    assert watcher.post("chronicle:share").status_code != 200 and not Share.objects.exists()
    ended.france.post("chronicle:share")
    address = Share.objects.get().get_absolute_url()
    assert address in ended.russia.read("chronicle:read")
    assert address not in watcher.read("chronicle:read")
    page = Client().get(address).text
    assert "How France won" in page and ended.campaign.slug not in page and "@example" not in page
    parts = ("", "file/", "record/", "picture/", "other/")
    assert [Client().get(address + x).status_code for x in parts] == [200, 200, 200, 404, 404]
    ended.russia.post("chronicle:share", revoke="")
    ended.russia.post("chronicle:share")
    assert {Client().get(address + part).status_code for part in parts} == {404}


@pytest.mark.parametrize("turns", [1, 2, 3, 7, 24, 200, 10_000])
def test_chapters_cover_every_turn_once(turns):
    covered = [turn for first, last in spans(turns) for turn in range(first, last + 1)]
    assert covered == list(range(1, turns + 1)) and len(spans(turns)) <= 12


def test_the_replay_shows_what_each_state_saw(db):
    table = play(seeded(shipped("danube-1809"), humans=[]))
    page, sitting = table.umpire.read("chronicle:read"), table.sitting
    reel = json.loads(re.search(r'id="reel" type="application/json">(.*?)</script>', page)[1])
    cantons, seats = list(sitting.chart.board.cantons), [None, *sitting.world.states]
    for eyes, state in enumerate(seats[1:], 1):
        lands, counters = dict.fromkeys(range(len(cantons)), 0), {}
        for frame, step in zip(reel["frames"][:-1], sitting.live_steps, strict=False):
            pairs, fours = frame["lands"][eyes], frame["counters"][eyes]
            lands.update(zip(pairs[::2], pairs[1::2], strict=True))
            counters.update((fours[i], fours[i + 1 : i + 4]) for i in range(0, len(fours), 4))
            seen = view(sitting.world_after(step), state)
            assert [(seats[look // 2], look % 2) for look in lands.values()] == [
                (seen.supposed_owner(c), c not in seen.in_sight) for c in cantons
            ]
            assert {
                (reel["legions"][number][0], cantons[at])
                for number, (at, _, when) in counters.items()
                if at >= 0 and when < 0
            } == {(x.name, x.canton) for x in seen.legions.values()}


def test_the_record_holds_the_live_line_and_the_whole_briefing_and_verifies(db):
    briefing = shipped("danube-1809")
    table = play(seeded(briefing, humans=[]), 2)
    rule(table.umpire, "undo")
    with locked(table.campaign.slug) as sitting:
        take_step(sitting, AmendOwner(next(iter(sitting.world.owners))))
    data = play(table).umpire.get("chronicle:read", "record").content
    assert verify(data, table.campaign.seed_hash).finding == Finding.CONFIRMED
    record = read_record(data)
    assert record.summary() == summarise(table.world)
    assert len(record.steps) == Step.objects.count() - 2
    assert (record.briefing.atlas, record.briefing.legions) == (briefing.atlas, briefing.legions)
    assert [c.at for c in record.briefing.cantons] == [c.at for c in briefing.cantons]


def test_a_stored_campaign_is_verified_while_it_runs(db):
    table = short_war()
    rule(table.umpire, "undo")
    table.close()
    assert verify_campaign(table.sitting).finding == Finding.CONFIRMED
    first = Step.objects.filter(number=1)
    first.update(input=b'{"step": "turn"}', rules_version=RULES_VERSION - 1)
    assert verify_campaign(table.sitting).finding == Finding.OTHER_RULES
    # It goes on past other rules, from the stored snapshot.
    table.rewrite(lambda world: world.owners.pop("kiev"))
    assert verify_campaign(table.sitting) == (
        Finding.DIFFERS,
        "Differs: step 4, in turn 2, does not give its stored result.",
    )
    first.update(snapshot=b"{")
    assert "step 1, in turn 1, cannot be read" in verify_campaign(table.sitting).message

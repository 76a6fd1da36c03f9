import pytest
from msgspec.structs import replace

from campaign_site.contests.duelling import Replay
from rules.contests.duel import Champion, Gear, Move, fight
from rules.court.items import find
from rules.dice import Dice
from tests.site.arena.games import Friend, latest
from tests.site.campaigns import Table
from tests.site.duels.challenges import BARON, QUILL, USHER, called_out, chained
from tests.site.encounters.scenes import text_of
from tests.site.encounters.watching import sent_to

pytestmark = pytest.mark.django_db
OURS, THEIRS = ("duels:chain", "russia", USHER), ("duels:chain", "france", QUILL)
NEED = "Name a praetor for single combat with Russia"


def test_two_chains_are_fought_and_only_their_makers_may_read_the_duel():
    table = called_out()
    assert NEED in table.france.read("play:needs")
    assert table.france.post(*OURS, **chained("sweep", "parry")).status_code == 302
    assert NEED not in table.france.read("play:needs")
    assert "goes for you: Sweep, Parry." in text_of(table.france.read("duels:list"))
    table.russia.post(*THEIRS, **chained("leap"))
    table.close()
    for page in (("duels:fought", 2), ("play:report", 2)):
        told = text_of(table.france.read(*page))
        assert "Mother Quill wins for Russia. Orzabel the Usher fell in exchange 19." in told
        assert "Stops the blow, and strikes back for 2." in told
    assert "Turn 2: France against Russia" in table.russia.read("duels:list")
    assert table.austria.get("duels:fought", 2).status_code == 404
    assert "Quill" not in table.austria.read("duels:list") + table.austria.read("play:report", 2)


def test_a_nomination_can_be_changed_until_a_closing_settles_it():
    table = called_out()
    table.france.post(*OURS, **chained("sweep"))
    assert '<option value="sweep" selected>' in table.france.read(*OURS)
    table.france.post("duels:withdraw", "russia")
    assert "You have named nobody" in table.france.read("duels:list")
    table.france.post("duels:chain", "russia", BARON)
    table.close()
    assert "Baron Scoria goes for you, and chooses" in text_of(table.france.read("duels:list"))
    assert table.france.post(*OURS, **chained("sweep")).status_code == 422


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        (("hex", "hex"), "needs 1 more infernal"),
        (("sweep", "", "parry"), "Move 2 is empty"),
        (("immolate",), "knows no such move"),
    ],
)
def test_a_bad_chain_is_explained_and_not_saved(moves, message):
    table = called_out()
    response = table.france.post(*OURS, **chained(*moves))
    assert response.status_code == 422
    assert message in response.text
    assert "You have named nobody" in table.france.read("duels:list")


def test_only_your_own_praetor_can_be_named_and_only_in_the_open_turn():
    table = called_out()
    assert table.france.post("duels:chain", "russia", QUILL).status_code == 422
    assert table.austria.post(*OURS).status_code == 422
    assert table.umpire.get(*OURS).status_code == 422
    assert table.france.post(*OURS, turn=0).status_code == 409
    assert "France meets" in text_of(table.umpire.read("duels:list"))
    assert Table().france.get("duels:list").status_code == 404


def test_nothing_that_a_rival_gets_differs_with_the_praetor_or_chain():
    table = called_out()

    def sent(reader, praetor, *moves):
        def name():
            return [table.france.post("duels:chain", "russia", praetor, **chained(*moves))]

        return sent_to(table, reader, ("duels:list",), [], name)

    assert sent(table.russia, USHER, "sweep") == sent(table.russia, BARON, "parry", "hex")
    assert sent(table.france, USHER, "sweep") != sent(table.france, USHER, "parry")


def test_lessons_are_priced_after_those_booked_and_can_be_cancelled():
    table = called_out()
    for lesson in ("attack", "hit_points"):
        table.france.post("duels:train", praetor=USHER, lesson=lesson)
    assert "+1 attack 4 souls" in text_of(table.france.read("duels:list"))
    table.france.post("duels:train", slot=1)
    for wrong in ({"slot": 1}, {"slot": "x"}, {"lesson": "tea"}, {"lesson": "attack"}):
        assert table.france.post("duels:train", **wrong).status_code == 422
    table.close()
    assert find(table.world, "france", USHER)[0].training == ("hit_points",)


MOVES = {
    "cut": Move("Cut", "attack", 1, strikes="high", damage=2, dice=2, stuns=True),
    "jab": Move("Jab", "attack", 1, strikes="low", damage=5),
    "rest": Move("Rest", "defence", 1, guards=("spell",), heals=1),
}
ANN = Champion("Ann", 10, 3, 3, 0, MOVES, (Gear("Axe", "high", sharpens=3),))
BOB = replace(ANN, name="Bob", gear=(Gear("Helm", "high", blunts=1),))


def replayed(first, second, bob=BOB):
    return Replay(fight((ANN, bob), (first, second), Dice("seed"), "x"), ("A", "B"))


def test_a_blow_shows_each_die_and_all_gear():
    (exchange, (ann, bob)), (_, (_, stunned)), *_ = replayed(("cut",), ("rest",)).exchanges
    one, two = exchange.strokes[0].rolls
    working = f"2 + {one} rolled + {two} rolled + 3 gear − 1 their gear"
    assert ann.lines == [f"A high blow deals {4 + one + two}: {working}.", "It stuns."]
    assert (bob.lines, bob.change) == (["No spell blow comes."], -4 - one - two)
    assert stunned.move == "Stunned"


def test_each_way_of_winning_is_explained():
    assert replayed(("jab",), ()).reason == "Bob fell in exchange 2."
    assert "Both fell, with 10 wounds each. The dice" in replayed(("jab",), ("jab",)).reason
    assert "Neither fell in 10 passes, with 0" in replayed(("rest",), ("rest",)).reason


def test_the_arena_wants_a_move_and_tells_the_same_duel_each_time():
    ann = Friend("Ann")
    ann.open("duel", own=BARON, other=BARON)
    assert "Choose at least one move" in ann.move().text
    assert "Attack 4 of 6 left" in text_of(ann.move(add="sunder").text)
    assert not latest().is_over
    ann.move(**chained("sunder", "cleave"))
    assert "Baron Scoria wins for" in ann.read()
    assert text_of(ann.read()) == text_of(ann.read())

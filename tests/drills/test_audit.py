"""Each of the drill's figures notices what it is there to count."""

from email.message import EmailMessage
from mailbox import Maildir

from campaign_site.journal.models import Step
from tests.drills import audit
from tests.drills.players import Player


def test_an_acknowledged_order_must_be_run_or_replaced(table):
    player, turn = Player(0, table, "austria"), table.turn.pk
    table.austria.order("muster", legion="hussars")
    for _ in ("open", "closed"):
        for sent, lost in [
            ([("grenadiers", 200), ("hussars", 200)], 0),
            ([("grenadiers", 200), ("hussars", None)], 0),
            ([("hussars", 200), ("grenadiers", 409)], 0),
            ([("hussars", 200), ("grenadiers", 200)], 1),
            ([("grenadiers", 200), ("hussars", 409)], 1),
        ]:
            player.told = {turn: sent}
            assert audit.lost_orders([player]) == lost
        table.close()


def test_a_double_turn_and_a_missing_mail_are_counted(table, tmp_path):
    player, box = Player(0, table, "france"), Maildir(tmp_path / "box")
    for _ in range(3):
        table.close()
    for subject in ("Drill 1 has begun", "Drill 1: turns 1 to 2 have closed"):
        mail = EmailMessage()
        mail["X-RcptTo"], mail["Subject"] = player.address, subject
        box.add(mail)
    assert audit.Box(tmp_path / "box").lacks(audit.news_owed([player])) == 1
    assert audit.double_turns() == 0
    Step.objects.filter(turn=3).update(turn=2)
    assert audit.double_turns() == 1

"""The drill's figures, from what players were told, the journal and the mail server's box."""

import re
from collections import Counter, defaultdict
from email import policy
from email.parser import BytesHeaderParser

from campaign_site.journal.models import Step, Turn
from campaign_site.orders.models import Order
from campaign_site.rulings.models import Ruling
from rules.codec import decode_order, decode_step

CLOSINGS = Step.objects.filter(kind="turn")


def double_turns():
    closings = list(CLOSINGS.values_list("campaign", "turn"))
    return len(closings) - len(set(closings))


def may_stand(sent):
    """The last order acknowledged, or any after it whose fate its player was not told."""
    allowed = set()
    for legion, status in sent:
        if status == 200:
            allowed = {legion}
        elif allowed and (status is None or status >= 500):
            allowed.add(legion)
    return allowed


def lost_orders(players):
    lost = 0
    for player in players:
        for turn, sent in player.told.items():
            if allowed := may_stand(sent):
                order = _first_order(player, Turn.objects.get(pk=turn))
                lost += not (order and order.legion in allowed)
    return lost


def _first_order(player, turn):
    """As it was run or, in a turn still open, as it is saved."""
    if not turn.closed:
        saved = Order.objects.filter(sheet__turn=turn, sheet__seat__state__key=player.state, slot=1)
        return next((decode_order(order.body) for order in saved), None)
    step = CLOSINGS.filter(campaign=turn.campaign_id, turn=turn.number).first()
    return step and decode_step(step.input).orders.get(player.state, [None])[0]


def news_owed(players):
    """Each player is owed word of the start, of each closing and of each moved deadline."""
    news = defaultdict(lambda: ["has begun"])
    for campaign, turn in CLOSINGS.values_list("campaign", "turn"):
        news[campaign].append(turn)
    for campaign, summary in Ruling.objects.values_list("campaign", "summary"):
        news[campaign].append(summary.rstrip("."))
    return Counter((each.address, item) for each in players for item in news[each.campaign.pk])


class Box:
    """What the mail server has kept."""

    def __init__(self, folder):
        self.folder, self.seen, self.news = folder, set(), Counter()

    def lacks(self, owed):
        for path in set(self.folder.glob("new/*")) - self.seen:
            self.seen.add(path)
            mail = BytesHeaderParser(policy=policy.default).parsebytes(path.read_bytes())
            self.news.update((mail["X-RcptTo"], item) for item in _news_in(mail["Subject"]))
        return (owed - self.news).total()


def _news_in(subject):
    if closed := re.search(r"turns? (\d+)(?: to (\d+))? ha(?:s|ve) closed", subject):
        return range(int(closed[1]), int(closed[2] or closed[1]) + 1)
    return [re.sub(r"^Drill \d+:? ", "", subject)]

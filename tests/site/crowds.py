"""Many rows, quickly: copies of campaigns, and all that piles up on a site and in a campaign."""

from datetime import timedelta
from itertools import cycle

from django.core.management.color import no_style
from django.db import connection
from django.db.models import Max
from django.utils import timezone

from campaign_site.arena.models import Chair, Game
from campaign_site.campaigns.models import Campaign, new_secret, new_slug
from campaign_site.gazette.models import Recollection
from campaign_site.journal.models import Step, Turn
from campaign_site.notices.models import Notice
from campaign_site.orders.models import Order, Sheet
from campaign_site.players.models import Player
from campaign_site.press.models import Complaint, Copy, Message, Note
from campaign_site.press.parties import PUBLIC, party_of_state
from campaign_site.rulings.models import Ruling
from campaign_site.standing.models import Result, Standing
from campaign_site.states.models import Seat, State, Tenure
from campaign_site.umpire.models import Summons
from tests.site.campaigns import Table

# A campaign's tables, each with the way from it to the campaign.
PARTS = {
    Campaign: "pk",
    **dict.fromkeys(
        [Campaign.umpires.through, State, Seat, Tenure, Step, Turn, Result, Summons], "campaign"
    ),
    Recollection: "step__campaign",
    Sheet: "turn__campaign",
    Order: "sheet__turn__campaign",
}
UNIQUE = {"slug": new_slug, "invitation": new_secret, "token": new_secret}
WORDS = "We hold the river until the thaw, and look to you for the passes. " * 3


def clone(campaign, casts):
    """The ids of copies of a campaign. Each cast maps players' ids to those who replace them."""
    originals = {
        model: list(model.objects.filter(**{way: campaign.pk}).values())
        for model, way in PARTS.items()
    }
    ids = [{(Player, old): new for old, new in cast.items()} for cast in casts]
    for model, rows in originals.items():
        if not model._meta.pk.is_relation:
            last = model.objects.aggregate(last=Max("pk", default=0))["last"]
            for theirs in ids:
                theirs |= {(model, row["id"]): last + n for n, row in enumerate(rows, 1)}
                last += len(rows)
        links = {f.attname: f.related_model or model for f in model._meta.fields if _is_id(f)}
        model.objects.bulk_create(
            (_copy(model, row, links, theirs) for theirs in ids for row in rows), batch_size=500
        )
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), PARTS):
            cursor.execute(statement)
    return [theirs[Campaign, campaign.pk] for theirs in ids]


def _is_id(field):
    return field.is_relation or field.primary_key


def _copy(model, row, links, ids):
    fresh = {name: new() for name, new in UNIQUE.items() if name in row}
    relinked = {name: ids.get((target, row[name]), row[name]) for name, target in links.items()}
    return model(**row | fresh | relinked)


def crowd(regular, players, campaigns, own):
    """Fills the site. `regular` plays in `own` of its campaigns, and as many Arena games."""
    people = Player.objects.bulk_create(
        Player(name=f"Player {n}", email=f"{new_slug()}@example.org") for n in range(players)
    )
    Standing.objects.bulk_create(
        Standing(player=each, mu=25, sigma=5, rating=900 + each.pk % 400, glory=each.pk % 3)
        for each in people
    )
    running, over, gathering = Table(), Table(), Table(humans=["france"], start=False, listed=True)
    running.close()
    over.play_out()
    vacant = Table()
    Summons.objects.create(campaign=vacant.campaign, seat=vacant.seat("russia"), listed=True)
    others = cycle(each.pk for each in people)
    for table, share in ((running, 0.6), (over, 0.3), (gathering, 0.05), (vacant, 0.05)):
        parts = [person.player.pk for person in (*table.people.values(), table.umpire)]
        casts = [dict(zip(parts, others, strict=False)) for _ in range(round(campaigns * share))]
        for cast in casts[: int(own * share)]:
            cast[parts[0]] = regular.pk
        clone(table.campaign, casts)
    sent = {"kind": "turn", "due": None, "sent": timezone.now()}
    readers = [*people, *people, *[regular] * own * 20]
    Notice.objects.bulk_create(Notice(player=each, **sent) for each in readers)
    _fill_arena([regular] * own + people[:campaigns])


def _fill_arena(players):
    setup = Game.objects.values("kind", "company", "size", "expected", "setup").first()
    games = Game.objects.bulk_create(Game(**setup) for _ in players)
    Chair.objects.bulk_create(
        Chair(game=game, seat=0, player=player) for game, player in zip(games, players, strict=True)
    )


def with_a_rival(table, player):
    """Their seat, and the first of the others."""
    return sorted(table.sitting.seats, key=lambda seat: seat.player != player)[:2]


def chatter(table, player, messages):
    """Half the messages are public, and half between the player and a rival. For each 25 there
    is a ruling and a note, and for each 100 a complaint.
    """
    campaign, pair = table.campaign, with_a_rival(table, player)
    one, other = parties = [party_of_state(seat.state.key) for seat in pair]
    said = {"campaign": campaign, "turn": 1, "text": WORDS, "html": f"<p>{WORDS}</p>"}
    written = Message.objects.bulk_create(
        Message(
            key=new_secret(),
            author=pair[n % 2].player,
            sender=parties[n % 2],
            signature=str(pair[n % 2]),
            sent=timezone.now() - timedelta(hours=messages - n),
            **said,
        )
        for n in range(messages)
    )
    public, private = written[: messages // 2], written[messages // 2 :]
    copies = [(public, "", PUBLIC), (private, one, other), (private, other, one)]
    Copy.objects.bulk_create(
        Copy(campaign=campaign, message=message, party=party, channel=channel)
        for theirs, party, channel in copies
        for message in theirs
    )
    Complaint.objects.bulk_create(
        Complaint(message=message, reporter=pair[0].player, for_operator=False)
        for message in public[::50]
    )
    few = range(messages // 25)
    Note.objects.bulk_create(Note(player=pair[0].player, key=new_secret(), **said) for _ in few)
    ruled = {"umpire": table.umpire.player, "summary": "So be it.", "reason": WORDS}
    Ruling.objects.bulk_create(
        Ruling(campaign=campaign, token=new_secret(), turn=1 + n % table.turn.number, **ruled)
        for n in few
    )

"""One company of people, and something real behind every address. Every name looks hostile."""

from types import SimpleNamespace

import msgspec
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.test import Client
from msgspec.structs import replace

from campaign_site.admission.models import Invitation
from campaign_site.api.models import Token
from campaign_site.calendars.models import Feed
from campaign_site.campaigns.models import new_secret
from campaign_site.chronicle.models import Share
from campaign_site.editor.models import Upload
from campaign_site.journal.sitting import locked
from campaign_site.notices.unsubscribing import Subscription
from campaign_site.players.models import Player, SignInLink
from campaign_site.press.models import Complaint, Note
from campaign_site.umpire.models import Summons
from rules.court.items import VAULT, put
from rules.world.catalogue.entries import Ritual
from rules.world.catalogue.purse import Purse
from rules.world.households import Goal
from rules.world.pieces import Item
from rules.world.treaties import Vendetta
from tests.site.arena import games as arena
from tests.site.battles import Field
from tests.site.campaigns import Person, Table, legion, road_briefing
from tests.site.duels.challenges import BARON, QUILL, USHER
from tests.site.editor import desk
from tests.site.encounters import scenes as encounters
from tests.site.press import talking as press

# Whatever shows it unescaped has let it be markup.
MARK = "<q9"
HOSTILE = f"""={MARK} x="'>]]>&\u202e@everyone{{{{7}}}}"""
SEATS = {"france": "owner", "russia": "ally", "austria": "rival", "prussia": "seated"}
NOTE, LETTER, DRAFT, FAR_LEGION = "Mynote", "Myletter", "Mydraft", "Oldguard"


def briefing(atlas, legions=(), **settings):
    """France, allied to Russia, is at war with Austria. Neither Austria nor Prussia sees Brest."""
    said = msgspec.to_builtins(road_briefing(settings={"supply": False} | settings))
    west = [("brest", "rennes"), ("rennes", "paris")]
    said["cantons"] = [
        *({"id": key, "neighbours": [east], "owner": "france"} for key, east in west),
        *said["cantons"],
    ]
    said["states"] = [*said["states"], {"id": "prussia", "political": 100}]
    said["legions"] = [
        *(legions or said["legions"]),
        legion(FAR_LEGION.lower(), "france", "brest", 5_000, melee=2),
        legion("jaegers", "prussia", "lviv", 5_000, melee=2),
    ]
    for each in (said, *said["states"], *said["cantons"], *said["legions"]):
        each["name"] = each.get("name", each.get("id")) + HOSTILE
    wars = [["france", "austria"], ["russia", "austria"]]
    return said | {"alliances": [["france", "russia"]], "wars": wars, "atlas": atlas}


class Stage:
    def __init__(self):
        names = [*SEATS.values(), "umpire", "replaced", "outsider", "operator"]
        self.people = {
            name: Player.without_password(
                name=name + HOSTILE,
                email=f"{name}@example.org",
                is_staff=name == "operator",
                is_superuser=name == "operator",
            )
            for name in names
        }
        self.owner = self.people["owner"]
        self._write_briefing()
        self._fight()
        self._contest()
        self._open_and_end()
        self._hold_court()
        self._keep_own_things()
        self._sign_in()

    def _write_briefing(self):
        author = desk.Desk()
        author.client.force_login(self.owner)
        author.upload(road_briefing(**briefing({}) | {"name": DRAFT + HOSTILE}))
        author.post("change_picture", desk.picture())
        author.post("upload_forces", desk.file_of(f'name,men\n"{MARK}>",5000\n'))
        author.post("upload_regions", desk.file_of(msgspec.json.encode(desk.ISLES)))
        self.draft, self.atlas = author.draft, {"picture": author.draft.picture_id}
        self.uploads = dict(Upload.objects.values_list("kind", "pk"))

    def cast(self, table):
        """Gives a campaign's seats to the company."""
        roles = SEATS | {"umpire": "umpire"}
        people = {key: Person(table, self.people[name]) for key, name in roles.items()}
        table.umpire = people.pop("umpire")
        for key in table.people:
            table.campaign.seats.filter(state__key=key).update(player=people[key].player)
        table.people = people
        table.campaign.umpires.set([table.umpire.player, self.people["seated"]])
        return press.arrange(table, watching=press.WATCHING, name="War" + HOSTILE)

    def _fight(self):
        self.open = table = self.cast(Field(briefing(self.atlas, battles="tabletop")))
        table.campaign.seats.filter(player=self.owner).update(player=self.people["replaced"])
        press.replace_player(table, "france", table.france)
        press.say(table.france, press.RUSSIA, LETTER + HOSTILE)
        self.message = press.latest_key(table.russia, press.FRANCE)
        press.say(table.austria, "public", HOSTILE)
        table.france.post("press:report", press.latest_key(table.france, "public"), text=HOSTILE)
        table.france.post("press:notes", text=NOTE + HOSTILE)
        table.france.march(FAR_LEGION.lower(), "rennes")
        table.book(table.france)
        table.send(table.france)
        self.note, self.complaint = Note.objects.get(), Complaint.objects.get()
        self.summons = Summons.objects.create(campaign=table.campaign, reason=HOSTILE)

        self.fought = table = self.cast(Field(briefing(self.atlas, battles="tabletop")))
        table.send(table.france)
        table.confirm(table.austria)
        table.france.post("tabletop:fought", 2, table.key, state="france", glory=5, deed=HOSTILE)
        self.petition = table.campaign.petitions.get()

    def _contest(self):
        self.zones = self.cast(Field(briefing(self.atlas, battles="zones")))
        legions = [
            legion("guard", "france", "metz", 20_000, melee=8),
            legion("hussars", "austria", "ulm", 9_000, melee=4),
        ]
        said = briefing(self.atlas, legions, battles="tabletop")
        self.twist = table = self.cast(Table(road_briefing(**said)))
        names = dict.fromkeys(("title", "story", "neutrals"), HOSTILE) | {"canton": "baden"}
        encounters.rule(table, "encounters:announce", **encounters.CONVENT | names)
        table.france.march("guard", "baden")
        table.austria.march("hussars", "baden")
        table.close()
        self.contest = table.world.twist_at("baden")

    def _open_and_end(self):
        self.gathering = self.cast(Table(road_briefing(**briefing(self.atlas)), start=False))
        said = briefing(self.atlas, last_turn=1, overtime=0)
        self.over = self.cast(Table(road_briefing(**said)))
        self.over.france.march("guard", "ulm")
        self.over.close()
        self.over.campaign.refresh_from_db()
        self.share = Share.objects.create(campaign=self.over.campaign)
        self.voting = self.cast(Table(road_briefing(**briefing(self.atlas))))
        self.voting.campaign.umpires.remove(self.people["umpire"])
        self.voting.france.post("cover:pause", reason=HOSTILE, token="pause", head=0)
        self.motion = self.voting.campaign.motions.get()
        with locked(Table().campaign.slug) as elsewhere:
            elsewhere.campaign.umpires.set([self.people["outsider"]])

    def _hold_court(self):
        """One single combat has been fought, and France has called Prussia out for another."""
        self.court = table = self.cast(Table(road_briefing(**briefing(self.atlas, court=True))))

        def call_out(world, last_turn):
            vendetta = Vendetta("france", "prussia", 4, 0, last_turn, single_combat=True)
            world.treaties = replace(world.treaties, vendettas=(vendetta,))
            world.court.amend("france", goals=(Goal("prussia", "single_combat"),))
            for state, praetor in (("france", USHER), ("france", BARON), ("prussia", QUILL)):
                put(world, Item("praetor", praetor, state), VAULT)
                world.court.amend(state, treasury=Purse(9, 9, 9, 9))

        table.rewrite(lambda world: call_out(world, 1))
        table.france.post("duels:chain", "prussia", USHER)
        table.prussia.post("duels:chain", "france", QUILL)
        table.close()
        table.rewrite(lambda world: call_out(world, 3))
        entries = table.world.court.codex.entries
        self.spell = next(key for key, entry in entries.items() if isinstance(entry, Ritual))

    def _keep_own_things(self):
        host = arena.Friend("Host")
        host.client.force_login(self.owner)
        self.game = host.open("zones", company="live")
        for player in self.people.values():
            EmailAddress.objects.create(user=player, email=player.email)
        address = EmailAddress.objects.get(user=self.owner)
        self.links = SimpleNamespace(
            feed=Feed.objects.create(player=self.owner, token=new_secret()).token,
            invitation=Invitation.objects.create(name=HOSTILE).token,
            sign_in=SignInLink.issue(self.owner),
            unsubscribe=Subscription(self.owner.pk, ["turns"]).url.split("/")[-2],
            confirm=EmailConfirmationHMAC(address).key,
        )

    def _sign_in(self):
        self.headers = {"stranger": {}, "spectator": {"Cookie": f"watching={press.WATCHING}"}}
        for name, player in self.people.items():
            (client := Client()).force_login(player)
            session = client.cookies[settings.SESSION_COOKIE_NAME]
            self.headers[name] = {
                "Cookie": f"{session.key}={session.value}",
                "Authorization": f"Bearer {Token.issue(player, HOSTILE)}",
            }
        self.client = Client(raise_request_exception=False)

"""The court's pages, and the kinds of order that each takes out of the plain chooser."""

from typing import NamedTuple

from rules.court.attachments import Attach, MakeCard, Recall
from rules.court.bazaar import Bid
from rules.court.duels import TrainPraetor
from rules.court.events import PlayEvent
from rules.court.powers import RaisePower
from rules.court.quarrels import Demand, Insult
from rules.court.rituals import PerformRitual
from rules.court.tribute import DemandTribute
from rules.world.play import Order


class Room(NamedTuple):
    page: str
    title: str
    errand: str
    orders: tuple[type[Order], ...]


ROOMS = (
    Room("court:hall", "Hall", "Demand tribute", (DemandTribute,)),
    Room("court:powers", "Powers", "Raise a power", (RaisePower,)),
    Room("court:bazaar", "Bazaar", "Bid in the bazaar", (Bid,)),
    Room("court:rituals", "Rituals", "Perform a ritual", (PerformRitual,)),
    Room("court:hand", "Events", "Play an event card", (PlayEvent,)),
    Room("court:vault", "Vault", "Attach or recall an item", (Attach, Recall)),
    Room("court:cards", "Cards", "Make a combat card", (MakeCard,)),
    Room("court:quarrels", "Quarrels", "Demand or insult", (Demand, Insult)),
    Room("duels:list", "Duels", "Train a praetor", (TrainPraetor,)),
)

"""The zone battle: ten brigades deployed in secret over five zones."""

from rules.contests.zones import drill
from rules.contests.zones.army import Army, Tuning, campaign_army
from rules.contests.zones.bot import bot_deployment
from rules.contests.zones.coach import Advice, Reason, advise
from rules.contests.zones.deployment import (
    BRIGADES,
    FACING,
    FORMATIONS,
    LINES,
    STANCES,
    ZONES,
    Brigade,
    Cell,
    Deployment,
    Formation,
    IllegalDeploymentError,
    Line,
    Reserve,
    Stance,
    Zone,
    fault,
    formations,
    place,
)
from rules.contests.zones.pairing import Assault, Result, Strike, fight

__all__ = [
    "BRIGADES",
    "FACING",
    "FORMATIONS",
    "LINES",
    "STANCES",
    "ZONES",
    "Advice",
    "Army",
    "Assault",
    "Brigade",
    "Cell",
    "Deployment",
    "Formation",
    "IllegalDeploymentError",
    "Line",
    "Reason",
    "Reserve",
    "Result",
    "Stance",
    "Strike",
    "Tuning",
    "Zone",
    "advise",
    "bot_deployment",
    "campaign_army",
    "drill",
    "fault",
    "fight",
    "formations",
    "place",
]

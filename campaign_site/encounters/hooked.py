from msgspec.structs import replace

from campaign_site.encounters.choices import drop_spent_choices, open_standoffs
from campaign_site.encounters.deployments import drop_spent_deployments, zone_battles
from campaign_site.encounters.letters import summon
from campaign_site.journal.sitting import Sitting
from campaign_site.turns.hooks import adds_to_closing, follows_closing, follows_undo
from rules.turn import Closing


@adds_to_closing
def unseal(sitting: Sitting, closing: Closing) -> Closing:
    return replace(
        closing,
        deployments={each.engagement.canton: each.said for each in zone_battles(sitting)},
        standoffs={each.twist.canton: each.said for each in open_standoffs(sitting)},
    )


@follows_closing
def ask_afresh(sitting: Sitting, closing: Closing) -> None:
    if closing.deployments:
        drop_spent_deployments(sitting)
    if closing.standoffs:
        drop_spent_choices(sitting)
    summon(sitting, [*zone_battles(sitting), *open_standoffs(sitting)])


@follows_undo
def forget_the_undone(sitting: Sitting) -> None:
    """A turn played again can give another battle or twist the same id."""
    drop_spent_deployments(sitting)
    drop_spent_choices(sitting)
    summon(sitting, [*zone_battles(sitting), *open_standoffs(sitting)])

"""Adding to the journal. Callers hold the campaign's lock."""

from collections.abc import Sequence

from campaign_site.campaigns.models import Campaign
from campaign_site.journal.models import Step
from campaign_site.journal.sitting import Sitting
from rules import apply
from rules.codec import FORMAT_VERSION, encode
from rules.dice import Dice
from rules.steps import RULES_VERSION
from rules.world.pieces import BOARDS
from rules.world.play import Dispatch, tag_of
from rules.world.play import Step as Move
from rules.world.position import World


def write_step(
    campaign: Campaign,
    world: World,
    *,
    kind: str,
    number: int,
    turn: int,
    parent: Step | None = None,
    said: Move | None = None,
    dispatches: Sequence[Dispatch] = (),
) -> Step:
    return Step.objects.create(
        campaign=campaign,
        number=number,
        parent=parent,
        kind=kind,
        turn=turn,
        input=encode(said),
        snapshot=encode(world),
        events=encode(dispatches),
        tags=f" {' '.join(sorted({tag_of(event) for _, event in dispatches}))} ",
        points={s.id: [s.points(board) for board in BOARDS] for s in world.states.values()},
        format_version=FORMAT_VERSION,
        rules_version=RULES_VERSION,
    )


def append(sitting: Sitting, said: Move) -> Step:
    """Applies a step and stores it. The sitting's world moves on; its turn is the caller's job."""
    before, head = sitting.world, sitting.turn.head
    sitting.world, dispatches = apply(before, said, Dice(sitting.campaign.seed, before.turn))
    return write_step(
        sitting.campaign,
        sitting.world,
        kind=tag_of(said),
        number=head.number + 1,
        turn=before.turn,
        parent=head,
        said=said,
        dispatches=dispatches,
    )

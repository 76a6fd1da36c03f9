"""A stored campaign as a record, and the audit of one where it lies."""

from functools import partial

from msgspec import Raw
from msgspec.structs import replace

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.models import Step
from campaign_site.journal.sitting import Sitting
from rules.codec import encode
from rules.seals import Seal, digest
from rules.verify import Finding, SealedRecord, Verdict, check, replay_opening, replay_step
from rules.world.briefing import Briefing, CantonPlan
from rules.world.position import World

STEPS_AT_A_TIME = 50


def whole_briefing(sitting: Sitting) -> Briefing:
    """The campaign's briefing, with the geography that its map holds."""
    briefing, chart = sitting.campaign.briefing, sitting.chart
    holdings = {plan.id: plan for plan in briefing.cantons}
    cantons = tuple(
        replace(
            holdings.get(canton.id, CantonPlan(canton.id)),
            name=canton.name,
            neighbours=canton.neighbours,
            terrain=canton.terrain,
            at=at,
            shape=shape,
        )
        for canton, (at, shape) in zip(chart.board.cantons.values(), chart.sites, strict=True)
    )
    return replace(briefing, cantons=cantons, atlas=chart.atlas)


def _seal(step: Step, world: World) -> Seal:
    return Seal(step.rules_version, digest(world, step.dispatches))


def record_of(sitting: Sitting) -> bytes:
    campaign = sitting.campaign
    if not campaign.is_over:
        raise RefusedError("The record holds the seed, so it is not given out before the end.")
    said, seals = [], []
    for step in sitting.live_steps.iterator(STEPS_AT_A_TIME):
        said.append(Raw(bytes(step.input)))
        seals.append(_seal(step, sitting.world_after(step)))
    briefing = Raw(encode(whole_briefing(sitting)))
    return encode(
        SealedRecord("campaign", briefing, campaign.seed, campaign.seed_hash, said[1:], seals)
    )


def verify_campaign(sitting: Sitting) -> Verdict:
    """Replays each live step from its parent's snapshot. The verdict tells no secret."""
    verdict = Verdict(Finding.CONFIRMED, "Confirmed: every step gives its stored result.")
    replay = partial(replay_opening, encode(whole_briefing(sitting)))
    before = parent = None
    for step in sitting.live_steps.iterator(STEPS_AT_A_TIME):
        place = f"step {step.number}, in turn {step.turn}," if before else "the opening"
        if step.parent_id != parent:
            return Verdict(Finding.DIFFERS, f"Differs: the step before {place} is missing.")
        if before:
            replay = partial(replay_step, before, bytes(step.input), sitting.campaign.seed)
        try:
            before, parent = sitting.world_after(step), step.pk
            seal = _seal(step, before)
        except ValueError:
            return Verdict(Finding.DIFFERS, f"Differs: {place} cannot be read.")
        found = check(place, seal, replay)
        if isinstance(found, Verdict) and found.finding == Finding.DIFFERS:
            # The cause could name a secret order.
            return Verdict(found.finding, f"Differs: {place} does not give its stored result.")
        if isinstance(found, Verdict) and verdict.finding == Finding.CONFIRMED:
            verdict = found
    if parent != sitting.turn.head_id:
        return Verdict(Finding.DIFFERS, "Differs: the open turn does not follow the last step.")
    return verdict

"""The `zones` record: two deployments, with no campaign's limits on them."""

from msgspec import Struct

from rules.contests.zones.deployment import Deployment, IllegalDeploymentError, fault
from rules.contests.zones.pairing import fight


class ZonesRecord(
    Struct,
    frozen=True,
    tag_field="kind",
    tag="zones",
    forbid_unknown_fields=True,
    omit_defaults=True,
):
    home: Deployment
    away: Deployment
    seed: object = None
    about: object = None
    expect: object = None

    def summary(self) -> dict[str, object]:
        """Each side's breakthroughs."""
        for name, side in (("home", self.home), ("away", self.away)):
            if reason := fault(side.brigades):
                raise IllegalDeploymentError(f"{name}.brigades: {reason}")
        result = fight(self.home, self.away)
        return {"home": result.home.breakthroughs, "away": result.away.breakthroughs}

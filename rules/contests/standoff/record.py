"""The `standoff` record: the seats' forces, then each round's choices."""

from msgspec import Struct

from rules.contests.standoff.rounds import play_round
from rules.contests.standoff.table import Choice, StartingForces, seated


class StandoffRecord(
    Struct,
    frozen=True,
    tag_field="kind",
    tag="standoff",
    forbid_unknown_fields=True,
    omit_defaults=True,
):
    forces: StartingForces
    rounds: tuple[dict[str, Choice], ...] = ()
    seed: object = None
    about: object = None
    expect: object = None

    def summary(self) -> dict[str, object]:
        """The forces after the last round, and the winners if it is over."""
        standoff = seated(self.forces)
        for choices in self.rounds:
            standoff = play_round(standoff, choices).after
        return {"forces": standoff.forces, "winners": list(standoff.winners)}

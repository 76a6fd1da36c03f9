"""The `duel` record: two champions, their chains and a seed."""

from msgspec import Struct

from rules.contests.duel.champions import Chain, Champion
from rules.contests.duel.fight import Duel, fight
from rules.dice import Dice


class DuelRecord(Struct, frozen=True, tag_field="kind", tag="duel", forbid_unknown_fields=True):
    champions: tuple[Champion, Champion]
    chains: tuple[Chain, Chain]
    seed: str = ""
    about: object = None
    expect: object = None

    def play(self) -> Duel:
        return fight(self.champions, self.chains, Dice(self.seed), "record")

    def summary(self) -> dict[str, object]:
        duel = self.play()
        whole = [champion.hit_points for champion in self.champions]
        left = list(duel.exchanges[-1].hit_points) if duel.exchanges else whole
        return {"winner": duel.winner, "hit_points": left, "exchanges": len(duel.exchanges)}

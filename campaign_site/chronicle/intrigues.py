"""What the court kept hidden: goals, duels, sorcery and each ruler's nature."""

from collections import Counter
from collections.abc import Iterable, Iterator

from campaign_site.chronicle.history import History, Passage
from campaign_site.gazette.stories import Claim, claim
from campaign_site.reports.accounts import Account
from rules.court.decoys import DecoysRaised
from rules.court.duels import DuelForfeited, DuelFought
from rules.court.rituals import RitualRolled
from rules.court.vendettas import VendettaEnded
from rules.politics.victory import alone_ahead
from rules.world.ids import StateId


def behind_a_vendetta(history: History, passage: Passage, ended: VendettaEnded) -> Iterator[Claim]:
    vendetta = ended.vendetta
    for duel in passage.of(DuelFought):
        if duel.states == vendetta.pair:
            yield claim("duel", duel)
    for forfeit in passage.of(DuelForfeited):
        if {forfeit.state, forfeit.rival} == set(vendetta.pair):
            yield claim("forfeit", forfeit)
    for goal in history.passages[passage.turn - 1].world.household(vendetta.claimant).goals:
        if goal.rival == vendetta.rival and not vendetta.single_combat:
            yield claim("secret_goal", goal, state=vendetta.claimant)


def nature(history: History, state: StateId) -> Iterator[Claim]:
    """A ruler's greatest powers at the end, and the perks chosen for it."""
    household, teller = history.end.household(state), history.teller
    levels = sorted(household.powers.items(), key=lambda each: -each[1])
    powers = [f"{teller.name('entry', power)} {level}" for power, level in levels if level]
    if powers:
        perks = [teller.name("entry", perk) for perk in household.perks]
        yield claim("nature", powers=powers, perks=perks)


def sorcery(accounts: Iterable[Account]) -> Iterator[Claim]:
    """Only a ritual that fails gives its caster away, so these were never traced."""
    struck: dict[tuple[StateId, StateId], list[RitualRolled]] = {}
    for account in accounts:
        if target := getattr(account.order, "target", None):
            for event in account.events:
                if isinstance(event, RitualRolled) and event.total > event.against:
                    struck.setdefault((account.command.state, target), []).append(event)
    for (state, other), rituals in sorted(struck.items(), key=lambda each: -len(each[1])):
        yield claim("hidden_hand", rituals[0], state=state, other=other, times=len(rituals))


def phantoms(history: History) -> Iterator[Claim]:
    raised: Counter[StateId] = Counter()
    for _, decoys in history.of(DecoysRaised):
        raised[decoys.legion.state or ""] += len(decoys.cantons)
    if state := alone_ahead(raised):
        turn, first = next(x for x in history.of(DecoysRaised) if x[1].legion.state == state)
        yield claim("phantoms", first, state=state, turn=turn, total=raised[state])

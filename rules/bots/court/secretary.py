"""Replies to the court's questions."""

from rules.bots.court.avatars import build_avatar
from rules.bots.court.counsel import Counsel, shortfall
from rules.bots.court.herald import best_claim, peril
from rules.bots.court.sorcerer import best_aim
from rules.bots.court.steward import wish
from rules.bots.court.tariff import points
from rules.court.deck import AnswerDecree, Discard
from rules.court.duels import NameChampion, mightiest
from rules.court.powers import ChooseAvatar
from rules.court.promotions import GAINS, LevelUp
from rules.court.quarrels import AnswerQuarrel
from rules.court.tribute import KeepTribute
from rules.court.vendettas import ClaimVendetta
from rules.dice import Dice
from rules.replies import KINDS, asked_of
from rules.world.households import Due, Offer, Quarrel
from rules.world.play import Question, Reply

# The Glory that a rival may expect of a vendetta against a state within its reach.
RIVALS_PRIZE = 8
# What being able to move at all is worth, in points of battle value.
MOVE = 6


def answer(counsel: Counsel, dice: Dice) -> list[Reply]:
    """In the order of a closing. The outlook then supposes each to have taken effect."""
    replies, asked = [], asked_of(counsel.outlook.view, [counsel.state])
    for kind in KINDS:
        for question in list(kind.questions(counsel.world, counsel.state)) if kind.courtly else ():
            if (counsel.state, question.topic) not in asked:
                continue
            reply = _reply(counsel, question, dice)
            if reply.flaw(counsel.outlook.view, counsel.state, question):
                reply = question.default
            replies.append(reply)
            reply.run(counsel.outlook.play, counsel.state)
            if isinstance(reply, ClaimVendetta):
                counsel.outlook.reconsider()
    return replies


def _reply(counsel: Counsel, question: Question, dice: Dice) -> Reply:
    skill, tariff = counsel.outlook.skill, counsel.tariff
    match question.default, question.about:
        case ChooseAvatar(), _ if skill.sovereign:
            return build_avatar(counsel.catalogue, tariff, skill.trials, dice)
        case KeepTribute(), Offer() as offer:
            return _tribute(counsel, question, offer)
        case LevelUp() | Discard(), _:
            return max(question.options, key=lambda option: _merit(counsel, option))
        case AnswerDecree(), Due() as due:
            pay = due.resources * tariff.resource <= due.glory * tariff.glory
            return AnswerDecree(due.decree, pay)
        case AnswerQuarrel(), Quarrel() as quarrel:
            return AnswerQuarrel(quarrel.sender, _gives_way(counsel, quarrel))
        case NameChampion(rival=rival), _ if question.due <= counsel.world.turn + 1:
            # Until then it waits, and trains.
            return NameChampion(rival, mightiest(counsel.world, counsel.state))
        case _, Quarrel() as quarrel:
            return _claim(counsel, quarrel) or question.default
    return question.default


def _tribute(counsel: Counsel, question: Question, offer: Offer) -> Reply:
    """The richest, unless others bring us nearer to what we are saving for."""
    wanted = wish(counsel)

    def worth(option: Reply) -> float:
        assert isinstance(option, KeepTribute)
        after = counsel.household.treasury + option.amount(offer)
        return after.total - counsel.longing(after) - shortfall(after, wanted) / 2

    return max(question.options, key=worth)


def _merit(counsel: Counsel, option: Reply) -> float:
    if isinstance(option, Discard):
        cards = (counsel.catalogue.events[card] for card in option.cards)
        return sum(card.price.total - best_aim(counsel, card)[0] for card in cards)
    assert isinstance(option, LevelUp)
    legion = counsel.world.legions[option.legion]
    if not option.gain:
        return 1.2 * points(counsel.world.codex.effects_of(option.ability or ""))
    if option.gain == "move":
        return MOVE / (1 + legion.move)
    if option.gain == "men":
        return GAINS["men"] / legion.full * sum(legion.values) / 2
    # Only a lead in an arm does damage, so the best arm gains most.
    share: float = getattr(legion, option.gain) / max(1, sum(legion.values))
    return GAINS[option.gain] * (0.75 + share / 2)


def _gives_way(counsel: Counsel, quarrel: Quarrel) -> bool:
    tariff, customs, rival = counsel.tariff, counsel.catalogue.customs, quarrel.sender
    if quarrel.kind == "demand":
        feared = peril(counsel, rival) + RIVALS_PRIZE * tariff.shame(rival)
        cost = counsel.cost(counsel.household.treasury.skim(quarrel.resources))
        return counsel.household.treasury.total >= quarrel.resources and cost < feared
    if not counsel.outlook.skill.sovereign:
        return True
    swallowed = -customs.insult_glory * (tariff.glory + tariff.shame(rival))
    claim = best_claim(counsel, rival)
    return not claim or claim.worth - peril(counsel, rival) < swallowed


def _claim(counsel: Counsel, quarrel: Quarrel) -> Reply | None:
    claim = best_claim(counsel, quarrel.rival)
    if not claim or quarrel.kind == "insult":
        return claim.terms if claim else None
    worth = claim.worth + quarrel.stake * counsel.tariff.glory - peril(counsel, quarrel.rival)
    return claim.terms if worth > 0 and counsel.outlook.skill.sovereign else None

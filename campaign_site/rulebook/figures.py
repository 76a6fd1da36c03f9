"""The numbers that no campaign can change, read from the code that uses them."""

from typing import Any

from campaign_site.turns import attendance
from rules.contests import clash
from rules.contests.duel.champions import MOST_MOVES
from rules.contests.duel.fight import MOST_PASSES
from rules.contests.standoff import table
from rules.contests.zones import army, deployment
from rules.court import deck, duels, promotions, vendettas
from rules.field import standoffs
from rules.politics import alliances, peace, resigning, victory, war
from rules.world import board, pieces, position
from rules.world.catalogue import codex, entries


def fixed_figures() -> dict[str, Any]:
    return {
        "thousand": pieces.THOUSAND,
        "entry_cost": board.ENTRY_COST,
        "sight": board.SIGHT,
        "least_slots": position.LEAST_SLOTS,
        "most_slots": position.MOST_SLOTS,
        "misses": attendance.MISSES_BEFORE_CARETAKER,
        "boards": len(pieces.BOARDS),
        "boards_to_win": victory.BOARDS_TO_WIN,
        "declaration": war.DECLARATION,
        "peace": peace.PEACE,
        "per_member": alliances.PER_MEMBER,
        "resigning": {
            "ally": resigning.TO_AN_ALLY,
            "outsider": resigning.TO_AN_OUTSIDER,
            "unallied": resigning.TO_ALL_IF_UNALLIED,
            "enemy": resigning.MORE_TO_AN_ENEMY,
        },
        "men_per_damage": clash.MEN_PER_DAMAGE,
        "rounds": clash.ROUNDS,
        "rounds_without_luck": clash.ROUNDS_WITHOUT_LUCK,
        "advantage": clash.ADVANTAGE,
        "brigades": deployment.BRIGADES,
        "zone_size": deployment.ZONE_SIZE,
        "formations": deployment.FORMATIONS,
        "attackers": army.CAMPAIGN_ATTACKERS,
        "starting_forces": table.STARTING_FORCES,
        "last_round": table.LAST_ROUND,
        "most_sides": table.MOST_SEATS - 1,
        "standoff_closings": standoffs.CLOSINGS_TO_FINISH,
        "top_level": entries.TOP_LEVEL,
        "most_in_hand": deck.MOST_IN_HAND,
        "roll_to_rise": promotions.ROLL_TO_RISE,
        "gains": promotions.GAINS,
        "fastest": promotions.FASTEST,
        "abilities_offered": promotions.ABILITIES_OFFERED,
        "most_abilities": promotions.MOST_ABILITIES,
        "worth": vendettas.WORTH,
        "wager_per_worth": vendettas.WAGER_PER_WORTH,
        "largest_goal": vendettas.MOST,
        "turns_to_double": vendettas.TURNS_TO_DOUBLE,
        "turns_to_name": vendettas.TURNS_TO_NAME,
        "most_moves": MOST_MOVES,
        "most_passes": MOST_PASSES,
        "hit_points_a_level": codex.HIT_POINTS_A_LEVEL,
        "hit_points_a_lesson": codex.HIT_POINTS_A_LESSON,
        "first_lesson": duels.FIRST_LESSON,
        "lessons": duels.PAID_IN,
    }

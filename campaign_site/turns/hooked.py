from campaign_site.orders.desk import GREETERS
from campaign_site.turns.clock import welcome_back

GREETERS.append(lambda desk: welcome_back(desk.visit.sitting))

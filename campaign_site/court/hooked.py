from campaign_site.court.rooms import ROOMS
from campaign_site.orders.menus import HOUSED

HOUSED.update(kind for room in ROOMS for kind in room.orders)

from campaign_site.players.leaving import player_leaving
from campaign_site.standing.leaving import see_out
from campaign_site.standing.reckoning import reckon
from campaign_site.turns.hooks import follows_ending

follows_ending(reckon)
player_leaving.connect(see_out)

"""Who gets past the door of each route. Anyone else is sent to sign in, or gets a 401, 403 or 404.

Past the door, a page may still refuse what was asked, with a 400, 409 or 422.
"""

NOBODY = frozenset()
# The owner plays France, and wrote the note, the briefing and the token that the addresses name.
OWNER, ALLY, RIVAL, SEATED, UMPIRE, OPERATOR, SPECTATOR = (
    frozenset({name})
    for name in ("owner", "ally", "rival", "seated", "umpire", "operator", "spectator")
)
PLAYERS = OWNER | ALLY | RIVAL | SEATED
UMPIRES = SEATED | UMPIRE
MEMBERS = PLAYERS | UMPIRE
WATCHERS = MEMBERS | SPECTATOR
# The outsider umpires another campaign. The replaced player once played France.
ACCOUNTS = MEMBERS | OPERATOR | {"replaced", "outsider"}
ANYONE = ACCOUNTS | SPECTATOR | {"stranger"}

# By GET, by POST, and the routes. A name with no namespace of its own has that of the one before.
_TABLE = [
    (ANYONE, ANYONE, "lobby:home api:openapi-json arena:home new"),
    (ANYONE, NOBODY, ":credits health:report rulebook:shelf shipped lobby:worker offline"),
    (NOBODY, OPERATOR, "health:test_mail"),
    (NOBODY, ANYONE, "lobby:play_now"),
    (NOBODY, NOBODY, "api:api-root :no_shortcuts"),
    # The address is the secret.
    (ANYONE, NOBODY, "lobby:invitation picture rules press:watch calendars:feed chronicle:shared"),
    (ANYONE, NOBODY, "arena:game pulse admission:welcome"),
    (ANYONE, ANYONE, "players:enter heralds:unsubscribe"),
    (ANYONE, ACCOUNTS, "umpire:summons"),
    (NOBODY, ANYONE, "arena:join"),
    (NOBODY, ACCOUNTS, "lobby:join arena:begin leave come_back move go_on rematch"),
    # One's own account.
    (ACCOUNTS, ACCOUNTS, "lobby:new editor:shelf standing:farewell players:profile :tokens"),
    (ACCOUNTS, ACCOUNTS, "heralds:preferences calendars:manage"),
    (ACCOUNTS, NOBODY, "standing:leaderboard profile api:campaigns"),
    (NOBODY, ACCOUNTS, "standing:download editor:begin upload :revoke_token"),
    (ANYONE, ANYONE, ":account_login account_signup account_logout account_request_login_code"),
    (ANYONE, ANYONE, ":account_reset_password account_reset_password_from_key"),
    (ANYONE, NOBODY, ":account_inactive account_email_verification_sent"),
    (ANYONE, NOBODY, ":account_reset_password_done account_reset_password_from_key_done"),
    (ACCOUNTS, ACCOUNTS, ":account_email account_set_password account_change_password"),
    (ACCOUNTS, ACCOUNTS, ":account_confirm_login_code account_confirm_reauthentication_code"),
    (ANYONE, ANYONE, ":account_confirm_email"),
    # None of the company has a password to give again.
    (NOBODY, NOBODY, ":account_reauthenticate account_request_reauthentication_code"),
    # A briefing.
    (OWNER, OWNER, "editor:overview settings treaties states state legions legion map picture"),
    (OWNER, OWNER, "editor:download upload_forces forces regions"),
    (NOBODY, OWNER, "editor:copy delete save seat_earlier remove_state remove_legion"),
    (NOBODY, OWNER, "editor:place_legions add_lane change_picture upload_regions"),
    # A campaign.
    (WATCHERS, NOBODY, "play:game canton diplomacy report pulse terrain picture boards about"),
    (WATCHERS, NOBODY, "umpire:log gazette:issue chronicle:read rulebook:campaign"),
    (MEMBERS, NOBODY, "lobby:gathering seats play:needs choose forecast cover:clock"),
    (MEMBERS, NOBODY, "umpire:console summary print tabletop:engagement"),
    (MEMBERS, NOBODY, "encounters:list press:channels"),
    (WATCHERS, NOBODY, "tabletop:battles court:hall quarrels duels:list"),
    (WATCHERS, MEMBERS, "tabletop:fought"),
    (PLAYERS, NOBODY, "play:forecast_sheet"),
    (MEMBERS, MEMBERS, "play:far resign tabletop:result encounters:battle standoff"),
    (MEMBERS, MEMBERS, "press:notes"),
    (NOBODY, MEMBERS, "play:give clear swap ready reply press:mute gazette:dispatch"),
    (NOBODY, MEMBERS, "tabletop:vote book date confirm dispute chronicle:share"),
    (OWNER | RIVAL | UMPIRE, NOBODY, "tabletop:sheet"),
    (OWNER, NOBODY, "play:forecast_marches"),
    (OWNER, MEMBERS, "press:note"),
    (OWNER | ALLY, OWNER | ALLY, "press:report"),
    (MEMBERS - ALLY, MEMBERS - ALLY, "press:conversation"),
    (NOBODY, OWNER | UMPIRES, "lobby:vacate"),
    # Its only umpire holds a seat, so the players vote.
    (PLAYERS, PLAYERS, "cover:pause resume extend reassign drop holiday offer"),
    (NOBODY, PLAYERS, "cover:vote back withdraw"),
    (MEMBERS, NOBODY, "court:quote powers bazaar vault cards rituals hand"),
    (OWNER | UMPIRES, NOBODY, "duels:fought"),
    (MEMBERS, MEMBERS, "court:avatar aim terms duels:chain"),
    (NOBODY, MEMBERS, "court:give clear reply tribute duels:train withdraw"),
    # The API.
    (MEMBERS, NOBODY, "api:campaign view report boards options channels"),
    (MEMBERS, NOBODY, "api:zones standoffs battles"),
    (MEMBERS, MEMBERS, "api:orders give appeals appeal"),
    (PLAYERS, PLAYERS, "api:motions move"),
    (NOBODY, PLAYERS, "api:vote"),
    (NOBODY, MEMBERS, "api:send_far clear swap reply ready resign deploy choose"),
    (NOBODY, MEMBERS, "api:result confirm dispute book answer_date vote_on_appeal count"),
    (MEMBERS - ALLY, MEMBERS, "api:conversation send"),
    # Running it.
    (NOBODY, UMPIRES, "lobby:member invite renew start press:spectators"),
    (UMPIRES, UMPIRES, "umpire:close extend pause resume schedule heralds:webhook"),
    (MEMBERS, UMPIRES, "health:set_aside"),
    (UMPIRE, NOBODY, "umpire:preview legions reports print_all press:reported"),
    (NOBODY, UMPIRE, "umpire:withdraw press:settle tabletop:rule settle"),
    (UMPIRE, UMPIRE, "umpire:award announce legion owner score treaty report undo"),
    (UMPIRE, UMPIRE, "umpire:raise transfer ending"),
    (UMPIRE, UMPIRE, "umpire:replace drop mandate invite dismiss encounters:announce table report"),
]


def _spelt_out():
    for reads, posts, names in _TABLE:
        for word in names.split():
            if ":" in word:
                namespace, word = word.split(":")
            yield f"{namespace}:{word}".lstrip(":"), {"get": reads, "post": posts}


RULES = dict(_spelt_out())

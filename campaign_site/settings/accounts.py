"""Who may join, how they sign in, and how much each may ask for."""

from campaign_site.health.environment import flag, given
from campaign_site.settings.addresses import PUBLIC_URL

BY_INVITATION = given("REGENCY_SIGNUP") == "invitation"
PLAY_NOW = flag("REGENCY_PLAY_NOW", not (PUBLIC_URL or BY_INVITATION))

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["campaign_site.players.sessions.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_ENGINE = "campaign_site.players.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
ACCOUNT_ADAPTER = "campaign_site.admission.adapter.AdmissionAdapter"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SIGNUP_FORM_CLASS = "campaign_site.players.forms.SignupForm"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_CHANGE_EMAIL = True
# A guest is signed in, and must still reach the sign-in and sign-up pages.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_RATE_LIMITS = {
    "arena": "200/h/user,600/h/ip",
    "download": "10/h/user",
    "found": "60/h/user",
    "play_now": "30/h/ip",
    "invite": "50/d/user",
    "upload": "60/h/user",
    "webhook": "20/h/user",
}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Regency] "

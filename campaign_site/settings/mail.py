"""A mail server, or else files in the data folder."""

from urllib.parse import urlsplit

from environ import Env

from campaign_site.health.environment import given
from campaign_site.settings.addresses import ALLOWED_HOSTS, PUBLIC_URL
from campaign_site.settings.folders import DATA

MAIL_FOLDER = DATA / "mail"
if given("EMAIL_URL"):
    vars().update(Env.email_url_config(given("EMAIL_URL")))
else:
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = MAIL_FOLDER
_url = urlsplit(given("EMAIL_URL"))
MAIL_SERVER = _url.hostname if _url.scheme.startswith("smtp") else None
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = given("EMAIL_FROM") or (
    f"Regency <regency@{ALLOWED_HOSTS[0] if PUBLIC_URL else 'localhost'}>"
)

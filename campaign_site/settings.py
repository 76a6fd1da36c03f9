"""Settings. With no environment at all they make the one-process site; see docs/hosting.md."""

import os
import secrets
import ssl
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF

from campaign_site.health.environment import check_environment, flag, given, number
from campaign_site.health.logs import hide_secrets

env = environ.Env()

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(given("REGENCY_DATA") or ROOT / "data").expanduser().resolve()
check_environment(DATA)


def _kept_secret_key() -> str:
    kept = DATA / "secret-key"
    if not kept.exists():
        # Linked into place whole, so that processes starting together agree on one key.
        with NamedTemporaryFile("w", dir=DATA) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            kept.hardlink_to(draft.name)
    return kept.read_text()


SECRET_KEY = given("SECRET_KEY") or _kept_secret_key()
DEBUG = flag("REGENCY_DEBUG", False)

# Addresses

PORT = int(number("PORT"))
HOST = given("REGENCY_HOST") or "127.0.0.1"
PUBLIC_URL = given("REGENCY_URL").rstrip("/")
SITE_URL = PUBLIC_URL or f"http://127.0.0.1:{PORT}"
_site = urlsplit(SITE_URL)
ALLOWED_HOSTS = [_site.hostname or "", "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
PLAY_NOW = flag("REGENCY_PLAY_NOW", not PUBLIC_URL)
if _site.scheme == "https":
    # Neither server speaks TLS, so https means one reverse proxy in front.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    ALLAUTH_TRUSTED_PROXY_COUNT = 1
    SECURE_SSL_REDIRECT = True
    # A monitor on the same machine does not come through the proxy.
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind a club's other sites too.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Django

INSTALLED_APPS = [
    "campaign_site.api",
    "campaign_site.standing",
    "campaign_site.backups",
    "campaign_site.health",
    "campaign_site.lobby",
    "campaign_site.cover",
    "campaign_site.calendars",
    "campaign_site.umpire",
    "campaign_site.arena",
    "campaign_site.editor",
    "campaign_site.duels",
    "campaign_site.tabletop",
    "campaign_site.encounters",
    "campaign_site.press",
    "campaign_site.court",
    "campaign_site.heralds",
    "campaign_site.chronicle",
    "campaign_site.gazette",
    "campaign_site.play",
    "campaign_site.rulings",
    "campaign_site.contests",
    "campaign_site.turns",
    "campaign_site.reports",
    "campaign_site.orders",
    "campaign_site.journal",
    "campaign_site.states",
    "campaign_site.campaigns",
    "campaign_site.cantons",
    "campaign_site.imports",
    "campaign_site.notices",
    "campaign_site.players",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "campaign_site.api.errors.FailureMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "campaign_site.campaigns.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "campaign_site.urls"
WSGI_APPLICATION = "campaign_site.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "template_partials.templatetags.partials",
                "django.templatetags.static",
                "campaign_site.cantons.templatetags.maps",
                "campaign_site.journal.templatetags.links",
                "campaign_site.reports.templatetags.wording",
            ],
        },
    }
]
LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LARGEST_REQUEST = 64 * 2**20
# An order of battle's preview sends a tick for each of up to 2,000 forces.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2_500
FORM_RENDERER = "campaign_site.forms.Renderer"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler", "filters": [hide_secrets]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {"django": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}

STATIC_URL = "/static/"
STATICFILES_DIRS = [ROOT / "static"]
# Served from the sources and revalidated by ETag, so there is nothing to collect.
WHITENOISE_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# The database

if given("DATABASE_URL"):
    DATABASES = {"default": env.db_url_config(given("DATABASE_URL"))}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA / "regency.db"}}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # SQLite has no row locks: IMMEDIATE makes every transaction take its one write lock.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        # Short of FULL (and on macOS, of fullfsync) a power cut can undo a commit.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
else:
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 5,
        # Or a process that froze, or whose machine vanished, would hold its campaign for hours.
        "options": "-c idle_in_transaction_session_timeout=5min",
    } | DATABASES["default"].get("OPTIONS", {})

# Holds the rate limits: shared by every process, and there when Redis is not.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

# Work

REDIS_URL = given("REDIS_URL")
SWEEP_SECONDS = number("REGENCY_SWEEP_SECONDS")
PATIENCE_SECONDS = number("REGENCY_PATIENCE_SECONDS")
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_ALWAYS_EAGER = not REDIS_URL
CELERY_TASK_DEFAULT_QUEUE = given("REGENCY_QUEUE") or "regency"
CELERY_TASK_IGNORE_RESULT = True
# A lost wake-up costs one sweep, so a request never waits long for the broker.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# Without these, a publish to a Redis that has vanished waits for ever.
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 5, "socket_connect_timeout": 5}
# A worker can crash if it uses a channel left over from before Redis restarted. These two keep
# using one, and the sweep needs neither.
CELERY_BROKER_TRANSPORT_OPTIONS["ack_emulation"] = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
if REDIS_URL.startswith("rediss:") and "ssl_" not in REDIS_URL:
    # Left to itself, Celery would accept any certificate.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
# The default keeps a file, which two beats cannot share and a kill can corrupt.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
# Run by beat, or else each on a thread of the embedded site.
PERIODIC_TASKS = [
    "campaign_site.turns.tasks.sweep",
    "campaign_site.notices.tasks.deliver",
    "campaign_site.heralds.tasks.plan_reminders",
    "campaign_site.heralds.tasks.post_news",
]
# Each periodic task takes one process at most, so some are always left for closings.
CELERY_WORKER_CONCURRENCY = max(os.cpu_count() or 1, len(PERIODIC_TASKS))
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": SWEEP_SECONDS, "options": {"expires": 60}}
    for task in PERIODIC_TASKS
}

# Mail

MAIL_FOLDER = DATA / "mail"
if given("EMAIL_URL"):
    vars().update(env.email_url_config(given("EMAIL_URL")))
else:
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = MAIL_FOLDER
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = given("EMAIL_FROM") or (
    f"Regency <regency@{ALLOWED_HOSTS[0] if PUBLIC_URL else 'localhost'}>"
)

# Accounts

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
ACCOUNT_ADAPTER = "campaign_site.notices.accounts.AccountAdapter"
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

"""Settings. With no environment at all they make the one-process site; see docs/hosting.md."""

import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

env = environ.Env()

ROOT = Path(__file__).resolve().parent.parent
DATA = Path(env.str("REGENCY_DATA", "") or ROOT / "data").expanduser().resolve()
DATA.mkdir(mode=0o700, parents=True, exist_ok=True)


def _kept_secret_key() -> str:
    kept = DATA / "secret-key"
    if not kept.exists():
        # Linked into place whole, so that processes starting together agree on one key.
        with NamedTemporaryFile("w", dir=DATA) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            kept.hardlink_to(draft.name)
    return kept.read_text()


SECRET_KEY = env.str("SECRET_KEY", "") or _kept_secret_key()
DEBUG = env.bool("REGENCY_DEBUG", False)

# Addresses

PORT = env.int("PORT", 8000)
HOST = env.str("REGENCY_HOST", "127.0.0.1")
PUBLIC_URL = env.str("REGENCY_URL", "").rstrip("/")
SITE_URL = PUBLIC_URL or f"http://127.0.0.1:{PORT}"
_site = urlsplit(SITE_URL)
if _site.scheme not in ("http", "https") or not _site.hostname or _site.path:
    raise ImproperlyConfigured("REGENCY_URL must look like https://regency.example.org")
ALLOWED_HOSTS = [_site.hostname, "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
PLAY_NOW = env.bool("REGENCY_PLAY_NOW", not PUBLIC_URL)
if _site.scheme == "https":
    # Neither server speaks TLS, so https means one reverse proxy in front.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    ALLAUTH_TRUSTED_PROXY_COUNT = 1

# Django

INSTALLED_APPS = [
    "campaign_site.api",
    "campaign_site.standing",
    "campaign_site.lobby",
    "campaign_site.cover",
    "campaign_site.calendars",
    "campaign_site.umpire",
    "campaign_site.arena",
    "campaign_site.editor",
    "campaign_site.tabletop",
    "campaign_site.encounters",
    "campaign_site.press",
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
    "handlers": {"console": {"class": "logging.StreamHandler"}},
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

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db_url("DATABASE_URL")}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA / "regency.db"}}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # SQLite has no row locks: IMMEDIATE makes every transaction take its one write lock.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL",
    }

# Holds the rate limits: shared by every process, and there when Redis is not.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}

# Work

REDIS_URL = env.str("REDIS_URL", "")
SWEEP_SECONDS = env.float("REGENCY_SWEEP_SECONDS", 5)
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_TASK_ALWAYS_EAGER = not REDIS_URL
CELERY_TASK_DEFAULT_QUEUE = env.str("REGENCY_QUEUE", "regency")
CELERY_TASK_IGNORE_RESULT = True
# A lost wake-up costs one sweep, so a request never waits long for the broker.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA / "beat-schedule")
# Run by beat, or else each on a thread of the embedded site.
PERIODIC_TASKS = [
    "campaign_site.turns.tasks.sweep",
    "campaign_site.notices.tasks.deliver",
    "campaign_site.heralds.tasks.plan_reminders",
    "campaign_site.heralds.tasks.post_news",
]
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": SWEEP_SECONDS, "options": {"expires": 60}}
    for task in PERIODIC_TASKS
}

# Mail

MAIL_FOLDER = DATA / "mail"
if env.str("EMAIL_URL", ""):
    vars().update(env.email_url("EMAIL_URL"))
else:
    EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    EMAIL_FILE_PATH = MAIL_FOLDER
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str(
    "EMAIL_FROM", f"Regency <regency@{ALLOWED_HOSTS[0] if PUBLIC_URL else 'localhost'}>"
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

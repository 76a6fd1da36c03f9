"""How a request becomes a page."""

from csp.constants import NONE, SELF

from campaign_site.health.environment import flag
from campaign_site.health.logs import hide_secrets
from campaign_site.settings.folders import ROOT

DEBUG = flag("REGENCY_DEBUG", False)
MIDDLEWARE = [
    "campaign_site.headroom.headroom",
    "django.middleware.security.SecurityMiddleware",
    "django_http_compression.middleware.HttpCompressionMiddleware",
    "campaign_site.squeezing.squeeze",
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
    "campaign_site.admission.links.RememberInvitationMiddleware",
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
                "django.templatetags.l10n",
                "django.templatetags.static",
                "campaign_site.journal.templatetags.kept",
                "campaign_site.cantons.templatetags.maps",
                "campaign_site.journal.templatetags.links",
                "campaign_site.reports.templatetags.wording",
                "campaign_site.rulebook.templatetags.rulebook",
            ],
        },
    }
]
LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"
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

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

"""SQLite in the data folder, or else PostgreSQL."""

from environ import Env

from campaign_site.health.environment import given
from campaign_site.settings.folders import DATA

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
if given("DATABASE_URL"):
    DATABASES = {"default": Env.db_url_config(given("DATABASE_URL"))}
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

CACHES = {
    # Holds the rate limits: shared by every process, and there when Redis is not.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    # Every save of a briefing adds one, and the table above sheds nothing until it is full.
    "reviews": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 100},
    },
}

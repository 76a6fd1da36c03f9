"""The site's settings, with a scratch data folder. DATABASE_URL chooses the database."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="regency-test-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["REGENCY_DATA"] = _scratch
for _name in ("REGENCY_URL", "REGENCY_PLAY_NOW", "REGENCY_SIGNUP", "EMAIL_URL"):
    os.environ.pop(_name, None)

from campaign_site.settings import *  # noqa: E402, F403
from campaign_site.settings import DATA, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in real use: threads cannot share WAL or locks in memory.
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.db"}
else:
    DATABASES["default"]["TEST"] = {"NAME": f"regency_test_{os.getpid()}"}
DATABASES["default"]["CONN_MAX_AGE"] = 0

# Only the tests that start their own workers use Redis.
REDIS_URL = ""
CELERY_BROKER_URL = "memory://"
CELERY_TASK_ALWAYS_EAGER = True
CELERY_TASK_EAGER_PROPAGATES = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

"""Static files, served from their sources at an address that changes whenever any of them does.

So a browser keeps them for good, yet never runs an old script on a new page, and there is nothing
to collect. Relative addresses, in stylesheets and between modules, stay within one edition.
"""

from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from campaign_site.settings.folders import ROOT
from campaign_site.settings.pages import DEBUG

STATICFILES_DIRS = [ROOT / "static"]


def edition(folder: Path) -> str:
    # These two bring the admin's files and htmx.
    digest = sha256(f"{version('django')} {version('django-htmx')}".encode())
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:8]


STATIC_URL = f"/static/{edition(STATICFILES_DIRS[0])}/"
WHITENOISE_USE_FINDERS = True
# Under REGENCY_DEBUG files are edited while the site runs, and none is kept.
WHITENOISE_IMMUTABLE_FILE_TEST = None if DEBUG else "."

"""Where the site's own files and its data are, and the key kept with the data."""

import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from campaign_site import installation
from campaign_site.health.environment import check_environment, given

ROOT = installation.ROOT
DATA = Path(given("REGENCY_DATA") or installation.DEFAULT_DATA).expanduser().resolve()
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

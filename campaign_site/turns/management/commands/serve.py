import signal
import sys
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.checks import Tags
from django.core.management import BaseCommand, CommandError, call_command
from django.core.wsgi import get_wsgi_application
from django.db import connections
from waitress.server import create_server

from campaign_site.installation import COMMAND
from campaign_site.turns.serving import start_tickers, warm_up


class Command(BaseCommand):
    help = "Migrates, and serves the site. Without REDIS_URL it also keeps the deadline clock."

    def handle(self, *args: Any, **options: Any) -> None:
        self.check(tags=[Tags.database], databases=["default"])
        try:
            server = create_server(
                get_wsgi_application(),
                host=settings.HOST,
                port=settings.PORT,
                threads=8,
                # Every open page keeps a connection, and at the default of 100 the rest would
                # wait. This stays under the 1,024 files that a process may usually open.
                connection_limit=900,
                channel_timeout=20,
                cleanup_interval=5,
                max_request_body_size=settings.LARGEST_REQUEST,
                # Django reads the proxy's headers itself, and only where REGENCY_URL is https.
                clear_untrusted_proxy_headers=urlsplit(settings.SITE_URL).scheme != "https",
            )
        except OSError as error:
            raise CommandError(
                f"Cannot listen on {settings.HOST}:{settings.PORT} ({error.strerror}). "
                "Set PORT to use another."
            ) from None
        call_command("migrate", verbosity=0)
        self.stdout.write(f"Regency is at {settings.SITE_URL}/ (Ctrl-C stops it)")
        self.stdout.write(f"Its data folder is {settings.DATA}")
        if settings.PUBLIC_URL and not self.stdout.isatty():
            # This is going into a public site's log, which must hold no way in.
            self.stdout.write(
                f"`{COMMAND} manage sign_in_link` prints the operator's sign-in link."
            )
        else:
            call_command("sign_in_link", stdout=self.stdout)
        if settings.EMAIL_BACKEND.endswith("filebased.EmailBackend"):
            self.stdout.write(f"EMAIL_URL is not set, so mail is kept in {settings.MAIL_FOLDER}")
        self.stdout.flush()
        connections.close_all()

        warm_up()
        tickers = start_tickers()
        # Waitress stops cleanly on SystemExit.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        server.run()
        for ticker in tickers:
            ticker.stop()

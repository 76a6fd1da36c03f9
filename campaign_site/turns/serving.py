"""What a web process does besides answering requests."""

import gc
from importlib import import_module

from django.conf import settings
from django.utils.module_loading import import_string

from campaign_site.turns.outages import keep_watch
from campaign_site.turns.tasks import sweep
from campaign_site.waking import Ticker


def warm_up() -> None:
    """Loads every view, and hides all that is loaded from the collector of garbage. Looking
    through it would now and then hold up a request for a tenth of a second."""
    import_module(settings.ROOT_URLCONF)
    gc.freeze()


def start_tickers() -> list[Ticker]:
    tickers = [Ticker(keep_watch)]
    if settings.REDIS_URL:
        # A frozen Redis must not hang a request.
        sweep.app.conf.broker_transport_options.update(
            socket_timeout=2, socket_connect_timeout=2, max_retries=0
        )
    else:
        # A second sweep goes on closing turns while the first is held up by a slow one.
        tasks = [*map(import_string, settings.PERIODIC_TASKS), sweep]
        tickers += map(Ticker, tasks)
    for ticker in tickers:
        ticker.start()
    return tickers

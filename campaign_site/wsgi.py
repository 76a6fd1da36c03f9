import logging

from django.core.wsgi import get_wsgi_application

from campaign_site.health.logs import hide_secrets

application = get_wsgi_application()
# Gunicorn keeps a log of its own, and names the path of a request that fails.
logging.getLogger("gunicorn.error").addFilter(hide_secrets)

from campaign_site.turns.serving import start_tickers, warm_up  # noqa: E402  (after the models)

warm_up()
start_tickers()

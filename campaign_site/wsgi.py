from django.conf import settings
from django.core.wsgi import get_wsgi_application

from campaign_site.celery import app

application = get_wsgi_application()

# A frozen Redis must not hang a request. Workers block on Redis by design, so only the web
# process gets these limits.
if settings.REDIS_URL:
    app.conf.broker_transport_options = {
        "socket_timeout": 2,
        "socket_connect_timeout": 2,
        "max_retries": 0,
    }

"""The site: one Django app per noun."""

# Loaded with Django, so that shared tasks bind to this app.
from campaign_site.celery import app as celery_app

__all__ = ["celery_app"]
__version__ = "1.0.0"

"""Celery only wakes things: what is due is always read from the database."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign_site.settings")

app = Celery("regency")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()

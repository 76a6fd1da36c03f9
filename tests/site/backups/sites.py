"""Whole sites in scratch folders, run through manage.py as an operator would."""

import os
import subprocess
import sys
import uuid
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.drills.processes import ROOT


class Site:
    def __init__(self, folder, database_url=""):
        self.folder = folder
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "campaign_site.settings",
            "REGENCY_DATA": str(folder),
            "DATABASE_URL": database_url,
            "REDIS_URL": "",
        }

    def run(self, *arguments):
        return subprocess.run(
            [sys.executable, "manage.py", *map(str, arguments)],
            cwd=ROOT,
            env=self.environment,
            capture_output=True,
            text=True,
        )

    def manage(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def call(self, function):
        """Runs a function of tests.site.backups.stored on this site."""
        code = f"from tests.site.backups.stored import {function}; {function}()"
        return self.manage("shell", "--no-imports", "-c", code)


@contextmanager
def scratch_postgresql():
    """The URL of an empty database."""
    if not (url := os.environ.get("DATABASE_URL")):
        pytest.skip("needs PostgreSQL: set DATABASE_URL")
    name = f"regency_test_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(url)._replace(path=name).geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")

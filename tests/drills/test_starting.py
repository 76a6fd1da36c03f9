"""Bad settings stop the start with the remedy, and with no traceback or password."""

import os
import runpy
import subprocess
import sys

import pytest

from campaign_site.health.environment import NUMBERS, URLS, check_environment
from campaign_site.settings.static import edition
from tests.drills.processes import ROOT, free_port

PUBLIC = {"REGENCY_URL": "https://regency.example.org"}
SERVE = "manage.py", "serve"
REGENCY = "-m", "campaign_site"


@pytest.fixture(autouse=True)
def bare(monkeypatch, tmp_path):
    others = "SECRET_KEY", "REGENCY_DEBUG", "REGENCY_HOST", "DJANGO_ALLOW_ASYNC_UNSAFE"
    for name in (*URLS, *NUMBERS, *others):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "campaign_site.settings")
    monkeypatch.setenv("REGENCY_DATA", str(tmp_path))
    monkeypatch.setenv("PORT", str(free_port()))


@pytest.mark.parametrize(
    ("given", "remedy"),
    [
        ({"REDIS_URL": "redis://localhost"}, "Set DATABASE_URL to PostgreSQL"),
        ({"REDIS_URL": "localhost:6379"}, "REDIS_URL must look like"),
        ({"REDIS_URL": "redis://localhost/first"}, "REDIS_URL must look like"),
        ({"DATABASE_URL": "mysql://me:hunter2@localhost/regency"}, "DATABASE_URL must look like"),
        ({"DATABASE_URL": "postgres://me:hunter2/x@localhost/regency"}, "Percent-encode"),
        ({"DATABASE_URL": "postgres://localhost"}, "DATABASE_URL must look like"),
        ({"DATABASE_URL": "sqlite:///:memory:"}, "DATABASE_URL must look like"),
        ({"EMAIL_URL": "smtp://me:hunter2@mail:port"}, "EMAIL_URL must look like"),
        ({"EMAIL_FROM": "Regency"}, "EMAIL_FROM must look like"),
        ({"REGENCY_URL": "regency.example.org"}, "REGENCY_URL must look like"),
        ({"REGENCY_URL": "https://example.org/regency"}, "REGENCY_URL must look like"),
        ({"REGENCY_URL": "https://[::1"}, "REGENCY_URL must look like"),
        ({"PORT": "eighty"}, "PORT must be a number"),
        ({"REGENCY_SWEEP_SECONDS": "nan"}, "REGENCY_SWEEP_SECONDS must be a number"),
        ({"REGENCY_SWEEP_SECONDS": "60"}, "Raise REGENCY_PATIENCE_SECONDS"),
        ({"REGENCY_PLAY_NOW": "maybe"}, "must be on or off"),
        ({"REGENCY_SIGNUP": "closed"}, "must be open or invitation"),
        ({"CELERY_BROKER_URL": "amqp://localhost"}, "Unset it"),
        (PUBLIC | {"REGENCY_DEBUG": "1"}, "Unset REGENCY_DEBUG"),
        ({"REGENCY_HOST": "0.0.0.0", "REGENCY_DEBUG": "on"}, "Unset REGENCY_DEBUG"),
        (PUBLIC | {"SECRET_KEY": "hunter2"}, "SECRET_KEY needs 50"),
    ],
)
def test_each_bad_setting_has_its_remedy(given, remedy, monkeypatch, capsys, tmp_path):
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit):
        check_environment(tmp_path)
    said = capsys.readouterr().err
    assert remedy in said and "hunter2" not in said


def start(*arguments, **given):
    command, environment = [sys.executable, *arguments], os.environ | given
    return subprocess.run(
        command, cwd=ROOT, env=environment, capture_output=True, text=True, timeout=90
    )


def refusal(*arguments, **given):
    process = start(*arguments, **given)
    assert process.returncode and "Traceback" not in process.stderr, process.stderr
    return process.stderr


def test_every_kind_of_process_stops_cleanly(tmp_path):
    gunicorn = "-m", "gunicorn", "campaign_site.wsgi", "--no-control-socket"
    for command in (SERVE, (*REGENCY, "beat"), (*gunicorn, "-b", f"127.0.0.1:{free_port()}")):
        assert "REGENCY_URL must look like" in refusal(*command, REGENCY_URL="nowhere")
    assert "Celery needs REDIS_URL" in refusal(*REGENCY, "worker")


def test_a_data_folder_or_database_that_cannot_be_used_stops_the_start(tmp_path):
    (tmp_path / "regency.db").write_text("This is no database. " * 20)
    assert "restore a backup" in refusal(*SERVE)
    assert "set REGENCY_DATA" in refusal(*SERVE, REGENCY_DATA=str(tmp_path / "regency.db" / "data"))
    nowhere = f"postgres://me:hunter2@127.0.0.1:{free_port()}/regency"
    said = refusal("manage.py", "migrate", DATABASE_URL=nowhere)
    assert "correct DATABASE_URL" in said and "hunter2" not in said


@pytest.mark.parametrize(("signup", "guests_play"), [("open", True), ("invitation", False)])
def test_guests_play_by_default_only_where_anyone_may_sign_up(signup, guests_play, monkeypatch):
    monkeypatch.setenv("REGENCY_SIGNUP", signup)
    made = runpy.run_path(ROOT / "campaign_site" / "settings" / "accounts.py")
    assert (made["PLAY_NOW"], made["BY_INVITATION"]) == (guests_play, not guests_play)


def test_static_files_move_when_any_of_them_changes(tmp_path):
    (tmp_path / "map").mkdir()
    editions = []
    for script in ("old", "new", "old"):
        (tmp_path / "map" / "map.js").write_text(script)
        editions.append(edition(tmp_path))
    assert editions[0] == editions[2] != editions[1]


def test_a_public_site_passes_the_deployment_checks():
    process = start("manage.py", "check", "--deploy", "--fail-level", "WARNING", **PUBLIC)
    assert process.returncode == 0, process.stderr

import gzip
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from rules.codec import FORMAT_VERSION
from rules.steps import RULES_VERSION
from tests.site.backups.sites import Site, scratch_postgresql
from tests.site.backups.stored import FIXTURES

VERSIONS = range(1, FORMAT_VERSION + 1)
# Only a step made under today's rules can be called false. Those without a court replay alike.
LOADED_DICE = f"""
    UPDATE campaigns_campaign SET seed = 'loaded dice' WHERE theme != 'infernal';
    UPDATE journal_step SET rules_version = {RULES_VERSION}
    WHERE campaign_id IN (SELECT id FROM campaigns_campaign WHERE seed = 'loaded dice');
"""


def stored(version, folder):
    path = folder / "stored.db"
    path.write_bytes(gzip.decompress((FIXTURES / f"site-{version}.db.gz").read_bytes()))
    return path


def alter(path, statement):
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript(statement)


@pytest.mark.parametrize("version", VERSIONS)
def test_the_stored_site_of_each_format_opens_whole_and_plays_on(tmp_path, version):
    site = Site(tmp_path / "site")
    report = site.manage("restore", stored(version, tmp_path))
    totals = report.splitlines()[-1].replace(".", "").split()
    assert sum(int(word) for word in totals if word.isdigit()) == 6
    assert "Played on in 7" in site.call("play_on")

    refusal = site.run("restore", tmp_path / "stored.db")
    assert "has accounts already" in refusal.stderr
    site.manage("backup", tmp_path / "backup.db")
    assert stat.S_IMODE((tmp_path / "backup.db").stat().st_mode) == 0o600
    before = site.call("fingerprint")
    site.manage("restore", tmp_path / "backup.db", "--replace")
    assert site.call("fingerprint") == before


def test_a_site_moves_from_sqlite_to_postgresql_and_back_with_every_row(tmp_path):
    with scratch_postgresql() as url:
        first, large, last = Site(tmp_path / "1"), Site(tmp_path / "2", url), Site(tmp_path / "3")
        first.manage("restore", stored(FORMAT_VERSION, tmp_path))
        first.manage("backup", tmp_path / "from-sqlite.db")
        large.manage("restore", tmp_path / "from-sqlite.db")
        assert large.call("fingerprint") == first.call("fingerprint")
        assert "Played on in 7" in large.call("play_on")
        large.manage("backup", tmp_path / "from-postgresql.db")
        last.manage("restore", tmp_path / "from-postgresql.db")
        assert last.call("fingerprint") == large.call("fingerprint")
    assert (last.folder / "secret-key").read_text() == (first.folder / "secret-key").read_text()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("orders.csv"), "not a whole Regency backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:50_000]), "not a whole Regency backup"),
        (lambda path: path.unlink(), "No such file"),
        (
            lambda path: alter(
                path, "INSERT INTO django_migrations VALUES (999, 'x', '9', '2099-01-01')"
            ),
            "a later version",
        ),
        (
            lambda path: alter(path, LOADED_DICE),
            "Campaigns that do not verify",
        ),
    ],
)
def test_a_bad_backup_is_named_as_such(tmp_path, spoil, cause):
    spoil(backup := stored(FORMAT_VERSION, tmp_path))
    refusal = Site(tmp_path / "site").run("restore", backup)
    assert refusal.returncode == 1
    assert cause in refusal.stderr
    assert "Traceback" not in refusal.stderr


def test_a_folder_keeps_its_newest_dated_backups_and_all_else(tmp_path, monkeypatch):
    monkeypatch.setattr("campaign_site.backups.taking.back_up", Path.touch)
    older = [tmp_path / f"regency-2000010{day}T000000.000000.db" for day in (1, 2)]
    for path in (*older, mine := tmp_path / "regency-1805.db"):
        path.touch()
    with pytest.raises(CommandError, match="above 0"):
        call_command("backup", tmp_path, keep=0)
    call_command("backup", tmp_path, keep=2)
    assert [path.exists() for path in (*older, mine)] == [False, True, True]
    assert len(list(tmp_path.iterdir())) == 3


def test_a_backup_dated_by_a_wrong_clock_does_not_displace_the_new_one(tmp_path, monkeypatch):
    monkeypatch.setattr("campaign_site.backups.taking.back_up", Path.touch)
    (ahead := tmp_path / "regency-29990101T000000.000000.db").touch()
    call_command("backup", tmp_path, keep=1)
    assert ahead.exists() and len(list(tmp_path.iterdir())) == 2


def test_no_backup_is_made_of_a_site_that_is_not_there(tmp_path):
    assert "There is no site in" in Site(tmp_path / "site").run("backup", tmp_path / "x.db").stderr
    assert not (tmp_path / "x.db").exists()


def test_the_embedded_site_backs_itself_up_before_migrating(tmp_path):
    site = Site(tmp_path / "site")
    site.folder.mkdir()
    shutil.move(stored(FORMAT_VERSION, tmp_path), database := site.folder / "regency.db")
    for statement in (
        "DROP TABLE backup_secret_key",
        "DROP TABLE django_session",
        "DELETE FROM django_migrations WHERE app = 'sessions'",
    ):
        alter(database, statement)
    assert "before migrating" in site.manage("migrate")
    assert "before migrating" not in site.manage("migrate")
    [backup] = (site.folder / "backups").iterdir()
    assert "Restored" in Site(tmp_path / "other").manage("restore", backup)

"""The manual's examples, run in an empty folder against a live site, as a reader would."""

import gzip
import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest
from django.core.management import get_commands, load_command_class

from campaign_site.api.models import Token
from campaign_site.campaigns.models import Campaign
from campaign_site.lobby.guests import solo_campaign
from campaign_site.turns.tasks import sweep
from campaign_site.waking import Ticker
from tests.docs.manual import PAGES, ROOT, Page
from tests.site.campaigns import make_player

RUN = {name: page for name, page in PAGES.items() if any(b.kind == "run" for b in page.blocks)}
LIVE = [name for name, page in RUN.items() if any("$SITE" in b.text for b in page.blocks)]
# The commands that an installed Regency gives.
PRELUDE = 'python() { "$PYTHON" "$@"; }; regency() { python -m campaign_site "$@"; }'
RULE = "\x1e"


def fault_in(block, page):
    if block.kind == "run":
        return block.language not in ("console", "python") and "only console and python can run"
    if block.kind == "file:":
        used = any(block.about in other.text for other in page.blocks if other.kind == "run")
        return not used and "no command uses this file"
    if block.kind == "run by":
        return not (ROOT / block.about.split(",")[0]).is_file() and "there is no such test"
    return not block.about and "mark it as docs/contributing.md says"


def test_every_block_is_run_or_says_why_not():
    blocks = [(block, page) for page in PAGES.values() for block in page.blocks]
    assert [f"{b.place}: {fault}" for b, page in blocks if (fault := fault_in(b, page))] == []
    added = Page(ROOT / "README.md", "<!-- not run: slow -->\n```sh\na\n```\n```sh\nb\n```")
    assert [bool(fault_in(block, added)) for block in added.blocks] == [False, True]


def test_every_example_program_is_in_the_manual():
    tested = "".join(b.text for page in PAGES.values() for b in page.blocks if b.kind == "run by")
    assert [x.name for x in ROOT.glob("examples/*.py") if f"examples/{x.name}" not in tested] == []


def test_the_management_commands_that_are_not_run_take_the_arguments_shown():
    text = "".join(block.text for page in PAGES.values() for block in page.blocks)
    lines = re.findall(r"(?:regency|\./run) manage (.+)", text)
    for name, *arguments in (shlex.split(line, comments=True) for line in lines):
        load_command_class(get_commands()[name], name).create_parser("", name).parse_args(arguments)
    assert len(lines) > 5


def is_shown(shown, printed):
    pieces = "".join(shown.split()).split("…")
    return re.fullmatch(".*".join(map(re.escape, pieces)), "".join(printed.split()))


def follow(page, folder, **given):
    """One shell takes all the page's commands."""
    steps = []
    for block in page.blocks:
        if block.kind == "file:":
            (folder / block.about).write_text(block.text, "utf-8")
        elif block.kind == "run" and block.language == "python":
            exec(compile(block.text, block.place, "exec"), {})
        elif block.kind == "run":
            steps += [step.partition("\n")[::2] for step in f"\n{block.text}".split("\n$ ")[1:]]
    lines = (f"{command}\nprintf '{RULE}%s{RULE}' $?" for command, _ in steps)
    environment = {"PATH": os.environ["PATH"], "PYTHON": sys.executable, "PYTHONPATH": str(ROOT)}
    printed = subprocess.run(
        ["sh", "-c", "\n".join([PRELUDE, *lines])],
        cwd=folder,
        env=environment | {"REGENCY_DATA": str(folder / "data")} | given,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=120,
    ).stdout.split(RULE)
    for (command, shown), output, status in zip(steps, printed[:-1:2], printed[1::2], strict=True):
        assert status == "0" and is_shown(shown, output), f"$ {command}\n{output[:2_000]}"


@pytest.mark.parametrize("name", [name for name in RUN if name not in LIVE])
def test_a_page_does_what_it_shows(name, tmp_path):
    record = gzip.decompress((ROOT / "tests/rules/finished/danube-1809.json.gz").read_bytes())
    (tmp_path / "danube-1809-record.json").write_bytes(record)
    follow(RUN[name], tmp_path, THE_HASH_YOU_NOTED=json.loads(record)["seed_hash"])


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not on PATH")
@pytest.mark.django_db(transaction=True, reset_sequences=True)
def test_the_pages_that_call_a_site_do_what_they_show(live_server, settings, tmp_path):
    settings.SWEEP_SECONDS = 0.5
    campaign = solo_campaign(player := make_player("Reader"))
    Campaign.objects.update(seed="austerlitz")
    given = {"SLUG": campaign.slug, "REGENCY_TOKEN": Token.issue(player, "Manual")}
    (ticker := Ticker(sweep)).start()
    try:
        for name in LIVE:
            follow(RUN[name], tmp_path, SITE=live_server.url, **given)
    finally:
        ticker.stop()


@pytest.mark.parametrize("example", ["$ echo 12\n13", "$ echo 12\n…1", "$ false"])
def test_a_wrong_example_fails(example, tmp_path):
    page = Page(ROOT / "README.md", f"<!-- run -->\n```console\n{example}\n```")
    with pytest.raises(AssertionError):
        follow(page, tmp_path)

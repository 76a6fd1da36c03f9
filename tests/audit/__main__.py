"""Audits every page: nothing serious for axe, no sideways scroll at 320 px, and no raw ids."""

import argparse
import os
import shutil
import sys
from fnmatch import fnmatchcase
from pathlib import Path
from threading import Thread

import django
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.test.utils import setup_test_environment
from playwright.sync_api import sync_playwright
from waitress import create_server


def scratch_site() -> str:
    """Serves an empty site from the tests' scratch folder, and gives its address."""
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ.pop(name, None)
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1")
    django.setup()
    setup_test_environment()
    call_command("migrate", verbosity=0)
    server = create_server(get_wsgi_application(), host="127.0.0.1", port=0)
    Thread(target=server.run, daemon=True).start()
    return f"http://127.0.0.1:{server.effective_port}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run audit", description=__doc__)
    parser.add_argument("routes", nargs="*", default=["*"], help="patterns, such as 'court:*'")
    parser.add_argument("--shots", type=Path, metavar="DIR", help="save screenshots there")
    said, url = parser.parse_args(), scratch_site()

    from tests.audit.pages import Auditor
    from tests.audit.scenes import calls
    from tests.site.access.rules import RULES

    def is_wanted(route):
        return any(fnmatchcase(route, pattern) for pattern in said.routes)

    faults = 0
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        auditor = Auditor(playwright.chromium.launch(executable_path=path), url, said.shots)
        for call in calls():
            if is_wanted(call.route) and auditor.is_new_page(call):
                found = auditor.faults(call)
                faults += len(found)
                heading = f"{'FAIL' if found else 'ok  '} {call.route} ({call.scene}, {call.who})"
                print(heading, *found, sep="\n       ", flush=True)
    readable = {route for route, rule in RULES.items() if rule["get"]} | {"admin:index"}
    if led_away := sorted({*filter(is_wanted, readable)} - auditor.pages - auditor.others):
        print("Not seen, since they only led elsewhere:", *led_away)
    print(f"{len(auditor.pages)} routes, in {auditor.views} states: {faults} faults")
    return 1 if faults or not auditor.views else 0


if __name__ == "__main__":
    sys.exit(main())

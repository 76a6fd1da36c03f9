"""All that the manual names exists, and all that a reader must know of is in it."""

import re
from importlib import import_module

from django.core.management import get_commands

from campaign_site.api.urls import api
from rules.kinds import ORDERS, REPLIES, kinds_of
from rules.world.briefing import Settings
from rules.world.play import Step, tag_of
from tests.docs.manual import PAGES, ROOT, Page

MANUAL = "\n".join(page.text for page in PAGES.values())
BASES = [ROOT / folder for folder in ("", "campaign_site", "rules", "templates", "static")]
# Read for other programs' sake, or only to be refused.
NOT_OURS = {"CELERY_BROKER_URL", "DJANGO_SETTINGS_MODULE"}


def source(*folders):
    files = (file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    return "\n".join(file.read_text("utf-8") for file in files if file.parent.name != "docs")


def broken_links(page):
    for link in page.links:
        path, _, anchor = link.partition("#")
        target = (page.path.parent / path).resolve() if path else page.path
        if not target.exists() or (anchor and anchor not in Page(target).anchors):
            yield f"{page.name}: {link}"


def test_every_link_and_anchor_resolves():
    assert [link for page in PAGES.values() for link in broken_links(page)] == []
    spoilt = Page(ROOT / "README.md", "[a](docs/api.md#routes) [b](docs/api.md#roots) ![c](c.png)")
    assert len(list(broken_links(spoilt))) == 2


def test_the_readme_lists_every_page():
    assert set(PAGES) - set(PAGES["README.md"].links) == {"README.md"}


def test_the_pages_that_the_code_names_exist():
    named = set(re.findall(r"docs/\w+\.md", source("campaign_site", "rules", "tests", "tools")))
    assert named - set(PAGES) == set()


def exists(name):
    if "/" in name:
        return any((base / name).exists() for base in BASES)
    for package in ("", "campaign_site."):
        module, _, member = f"{package}{name}".rpartition(".")
        if (ROOT / module.replace(".", "/") / f"{member}.py").exists():
            return True
        if (place := ROOT / module.replace(".", "/")).is_dir() or place.with_suffix(".py").exists():
            return (place / member).is_dir() or hasattr(import_module(module), member)
    return False


def test_the_files_and_functions_that_the_manual_names_exist():
    """But for those that a page's own examples add."""
    apps = "|".join(["rules", *(each.name for each in (ROOT / "campaign_site").iterdir())])
    path = r"[a-z_]+/[a-z_/.-]+\.(?:py|toml|html|css)|(?:rules|tests|campaign_site)/[a-z_/]+"
    dotted = rf"(?:campaign_site|{apps})\.[a-z_]+\.[\w.]+"
    missing = [
        f"{page.name}: {code}"
        for page in PAGES.values()
        for code in page.code
        if (named := re.fullmatch(rf"({path}|{dotted})(?:\(.*\))?", code))
        and not exists(named[1])
        and f"`{code}`:\n\n```" not in page.text
    ]
    assert missing == []


def test_environment_variables_are_documented_and_exist():
    ours = r"\bREGENCY_[A-Z_]+\b"
    read = r"(?:given|environ\.get|environ\[)\(?\"([A-Z_]+)\""
    code = source("campaign_site", "tests", "examples")
    variables = set(re.findall(ours, code) + re.findall(read, code)) - NOT_OURS
    assert {name for name in variables if f"`{name}" not in MANUAL} == set()
    settings = PAGES["docs/hosting.md"].text.partition("## Settings")[2]
    rows = re.findall(r"^\| (`[A-Z_]+`.*?) \|", settings, re.MULTILINE)
    site = source("campaign_site")
    assert [name for name in re.findall(r"\w+", " ".join(rows)) if f'"{name}"' not in site] == []
    assert set(re.findall(ours, MANUAL)) - variables == set()


def test_management_commands_are_documented_and_exist():
    commands = get_commands()
    ours = {name for name, app in commands.items() if app.startswith("campaign_site")}
    named = set(re.findall(r"(?:regency|\./run) manage (\w+)", MANUAL))
    # `serve` is what `regency` does by itself.
    assert ours - named == {"serve"}
    assert named - set(commands) <= {"help"}


def test_the_api_page_has_every_route_and_no_other():
    paths = api.get_openapi_schema()["paths"]
    served = {
        f"{method.upper()} {re.sub(r'{.+?}', '*', path.removeprefix('/api/campaigns/{slug}'))}"
        for path in paths
        for method in paths[path]
    }
    spans = (code.partition(" ") for code in PAGES["docs/api.md"].code)
    listed = {f"{m} {re.sub('[A-Z]+', '*', path)}" for m, _, path in spans if m in ("GET", "POST")}
    assert listed == served


def test_every_step_order_reply_and_setting_is_documented():
    names = {*map(tag_of, kinds_of(Step)), *ORDERS, *REPLIES, *Settings.__struct_fields__}
    assert names - {*PAGES["docs/records.md"].code, *PAGES["docs/court.md"].code} == set()

import gc
import os

import pytest
import time_machine

# Playwright runs an event loop in the test's thread, which Django takes for async code.
os.environ.setdefault("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
# By default the collector would go through Django's many objects several times a test.
gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """With REGENCY_NO_SKIPS, a missing browser or service fails. Samples are never required."""
    report = yield
    if report.skipped and os.environ.get("REGENCY_NO_SKIPS"):
        reason = report.longrepr[-1]
        if "sample" not in reason.lower():
            report.outcome, report.longrepr = "failed", reason
    return report


@pytest.fixture
def table(db):
    from tests.site.campaigns import Table

    return Table()


@pytest.fixture
def clock(db, settings):
    """Stands at noon on a Monday until the test moves it."""
    from tests.site.clocks import MONDAY

    settings.SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
    with time_machine.travel(MONDAY, tick=False) as traveller:
        yield traveller

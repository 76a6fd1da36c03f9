import pytest

from tests.site.court.courts import court_table


@pytest.fixture
def court(db):
    return court_table()

import pytest

from tests.site.api.callers import Caller


@pytest.fixture
def france(table):
    """France's program in turn 2, with an offer of alliance from Russia to answer."""
    table.russia.order("propose_alliance", target="france")
    table.close()
    return Caller(table.france)

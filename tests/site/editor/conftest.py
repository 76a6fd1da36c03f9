import pytest

from tests.site.editor.desk import Desk


@pytest.fixture
def desk(db):
    """An author with the road to Kiev open."""
    desk = Desk()
    desk.upload()
    return desk

import pytest
from django.db import transaction

from tests.site.access.stage import Stage


@pytest.fixture(scope="module")
def built_stage(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield Stage()
        transaction.set_rollback(True)


@pytest.fixture
def stage(built_stage, db):
    return built_stage

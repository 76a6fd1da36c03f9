import re
from contextlib import contextmanager

from django.db import connection
from django.test.utils import CaptureQueriesContext

APART = re.compile(
    r'BEGIN|COMMIT|ROLLBACK|SAVEPOINT|RELEASE|.* FROM "django_session"'
    r'|.* FROM "players_player" WHERE "players_player"."id" = '
)


@contextmanager
def counted():
    """Yields a list that is then filled with the SQL run, less session, user and transaction."""
    statements = []
    with CaptureQueriesContext(connection) as captured:
        yield statements
    statements += [query["sql"] for query in captured if not APART.match(query["sql"])]

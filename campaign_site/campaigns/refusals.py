from http import HTTPStatus


class RefusedError(Exception):
    """A use case will not do what was asked. The message is for the person who asked."""

    status = HTTPStatus.UNPROCESSABLE_ENTITY


class StaleError(RefusedError):
    """It was meant for a turn that is no longer open."""

    status = HTTPStatus.CONFLICT


class TooOftenError(RefusedError):
    status = HTTPStatus.TOO_MANY_REQUESTS


class TooLargeError(RefusedError):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class UnreadableError(RefusedError):
    status = HTTPStatus.BAD_REQUEST

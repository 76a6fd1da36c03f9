"""How much an import may hold, and the one error that every reader raises."""

MB = 1024 * 1024

MOST_SHEET_BYTES = 10 * MB
MOST_UNPACKED_BYTES = 100 * MB
MOST_SHEETS = 50
MOST_ROWS = 20_000
MOST_COLUMNS = 100
MOST_CELLS = MOST_ROWS * MOST_COLUMNS
MOST_UNITS = 2_000

MOST_GEOJSON_BYTES = 30 * MB
MOST_POINTS = 500_000
MOST_PROPERTIES = 500

MOST_PICTURE_BYTES = 50 * MB
MOST_PIXELS = 70_000_000


class UnreadableError(ValueError):
    """A file is refused whole. The message is one line for the umpire: place, cause and fix."""


def check_size(data: bytes, most: int, fix: str) -> None:
    if not data:
        raise UnreadableError("The file is empty. Save it again.")
    if len(data) > most:
        raise UnreadableError(f"The file is larger than the limit of {most // MB} MB. {fix}")

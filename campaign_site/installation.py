"""What differs between a checkout and an installed wheel."""

from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent

# ROOT holds templates/ and static/, which the wheel carries inside the package.
if (_PACKAGE / "templates").is_dir():
    # The data is neither beside the code, which an upgrade replaces, nor in the working folder,
    # which would make another site of every folder that a command is run in.
    ROOT, COMMAND, DEFAULT_DATA = _PACKAGE, "regency", user_data_path("regency")
else:
    ROOT, COMMAND, DEFAULT_DATA = _PACKAGE.parent, "./run", _PACKAGE.parent / "data"

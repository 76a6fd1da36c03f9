import json

import pytest
from django.core.management import call_command, execute_from_command_line

from tests.site.imports.files import box, feature, geojson


@pytest.mark.parametrize(
    ("name", "data", "guess"),
    [
        (
            "armies.csv",
            b"state;legion;men\nFrance;I;12 500\nTotal;;12 500",
            {"legions": [{"state": "France", "name": "I", "men": 12500}]},
        ),
        (
            "map.geojson",
            geojson(feature("Zürich", box(0, 0, 1, 1)), feature("Zug", box(1, 0, 2, 1))),
            {
                "cantons": [
                    {"name": "Zürich", "neighbours": ["Zug"]},
                    {"name": "Zug", "neighbours": ["Zürich"]},
                ]
            },
        ),
    ],
)
def test_it_prints_the_guess(tmp_path, capsys, name, data, guess):
    (tmp_path / name).write_bytes(data)
    call_command("inspect_import", tmp_path / name)
    assert json.loads(capsys.readouterr().out) == guess


@pytest.mark.parametrize(("name", "cause"), [("bad.csv", "Row 2"), ("absent.csv", "No such file")])
def test_a_bad_file_gives_one_line_and_a_failing_exit(tmp_path, capsys, name, cause):
    (tmp_path / "bad.csv").write_text("state,legion,men\nFrance,I,lots")
    with pytest.raises(SystemExit, match="1"):
        execute_from_command_line(["manage.py", "inspect_import", str(tmp_path / name)])
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err

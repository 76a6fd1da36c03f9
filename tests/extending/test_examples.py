"""The examples of docs/extending.md, added to a copy of the project and played there."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLE = re.compile(r"^`([\w/.]+)`:\n\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)


def test_the_examples_work_with_no_other_change(tmp_path):
    for folder in ("rules", "campaign_site", "templates", "static", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    page = (ROOT / "docs/extending.md").read_text("utf-8")
    examples = dict(EXAMPLE.findall(page))
    assert len(examples) == page.count("```") / 2
    for name, text in examples.items():
        with (tmp_path / name).open("x", encoding="utf-8") as file:
            file.write(text)
    tests = ["tests/extending/extended.py", *(x for x in examples if x.startswith("tests/"))]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--no-migrations", *tests],
        cwd=tmp_path,
        env=os.environ | {"DATABASE_URL": "", "REDIS_URL": ""},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr

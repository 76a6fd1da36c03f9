"""`python -m tests.drills.wheel`: builds the wheel, installs it alone in a new environment, and
uses the site from an empty folder."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from tests.drills.processes import ROOT, free_port, started, wait_for
from tests.drills.surfing import Surfer

# Each source folder, and its place in the wheel.
SHIPPED = {
    "rules": "rules",
    "campaign_site": "campaign_site",
    "templates": "campaign_site/templates",
    "static": "campaign_site/static",
}


def install(scratch):
    pip = sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT], check=True)
    [wheel] = scratch.glob("regency-*.whl")
    check_contents(wheel)
    venv = scratch / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    subprocess.run([*pip, "--python", venv, "install", "--no-compile", wheel], check=True)
    return venv / "bin" / "regency"


def check_contents(wheel):
    sources = {
        f"{place}/{file.relative_to(ROOT / folder)}"
        for folder, place in SHIPPED.items()
        for file in (ROOT / folder).rglob("[!.]*")
        if file.is_file() and file.suffix != ".pyc"
    }
    with ZipFile(wheel) as zipped:
        packed = {name for name in zipped.namelist() if ".dist-info/" not in name}
    assert packed == sources, f"Missing or stray in the wheel: {sorted(packed ^ sources)}"


def use(regency, home):
    port, log = free_port(), home / "log"
    bare = {"HOME": str(home), "PORT": str(port)}
    (empty := home / "empty").mkdir()

    def ask(*arguments):
        return subprocess.check_output([regency, *arguments], cwd=home, env=bare, text=True)

    def said(pattern):
        assert server.poll() is None, "the site stopped"
        return re.search(pattern, log.read_text())

    assert ask("--version").startswith("Regency ")
    with started([regency], log, cwd=empty, env=bare) as server:
        data = Path(wait_for(lambda: said(r"data folder is (.+)\n"))[1])
        guest = Surfer(f"http://127.0.0.1:{port}")
        guest.get("/")
        guest.play_a_turn()
        files = set(re.findall(r'"(/static/[^"#]+)', guest.page))
        assert {Path(file).suffix for file in files} >= {".css", ".js", ".svg"}
        for file in files:
            assert guest.get(file) and "immutable" in guest.headers["Cache-Control"]
        # From another folder, and still the same site.
        assert "Campaigns verified: 1." in ask("manage", "verify")
    assert server.returncode == 0
    assert data.is_relative_to(home) and not any(empty.iterdir())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="regency-wheel-") as folder:
        scratch = Path(folder).resolve()
        (home := scratch / "home").mkdir()
        use(install(scratch), home)
    print("The wheel installs and serves the site.")

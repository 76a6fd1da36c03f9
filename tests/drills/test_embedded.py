import re
import stat

from tests.drills.processes import free_port, running, wait_for
from tests.drills.surfing import Surfer


def test_the_one_process_site_starts_from_nothing_and_closes_turns_by_itself(tmp_path):
    port, data, log = free_port(), tmp_path / "data", tmp_path / "log"
    site = f"http://127.0.0.1:{port}"
    operator = Surfer(site)

    bare = {"PORT": str(port), "REGENCY_DATA": str(data), "DATABASE_URL": "", "REDIS_URL": ""}
    with running("manage.py", "serve", log=log, **bare) as server:
        link = wait_for(lambda: re.search(rf"{site}/accounts/enter/\S+", log.read_text()))[0]
        operator.get(link)
        assert "Operator" in operator.post(link)
        operator.post("/accounts/email/", email="operator@example.org", action_add="")
        operator.play_a_turn()
        wait_for(lambda: any("operator@" in kept.read_text() for kept in data.glob("mail/*")))
        assert "--paper" in operator.get(re.search(r"/static/\S+/base.css", operator.page)[0])

    assert server.returncode == 0
    assert stat.S_IMODE((data / "secret-key").stat().st_mode) == 0o600

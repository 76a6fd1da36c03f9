import re
import stat
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.drills.processes import free_port, running, wait_for


def test_the_one_process_site_starts_from_nothing_and_closes_turns_by_itself(tmp_path):
    port, data, log = free_port(), tmp_path / "data", tmp_path / "log"
    site = f"http://127.0.0.1:{port}"
    browser = build_opener(HTTPCookieProcessor(CookieJar()), ProxyHandler({}))

    def get(url):
        with browser.open(url, timeout=60) as response:
            return response.url, response.read().decode()

    def post(url, page, **form):
        form["csrfmiddlewaretoken"] = re.search(r'csrfmiddlewaretoken" value="(\w+)', page)[1]
        with browser.open(url, urlencode(form).encode(), timeout=60) as response:
            return response.url, response.read().decode()

    bare = {"PORT": str(port), "REGENCY_DATA": str(data), "DATABASE_URL": "", "REDIS_URL": ""}
    with running("manage.py", "serve", log=log, **bare) as server:
        link = wait_for(lambda: re.search(rf"{site}/accounts/enter/\S+", log.read_text()))[0]
        _, home = post(link, get(link)[1])
        assert "Operator" in home
        post(f"{site}/accounts/email/", home, email="operator@example.org", action_add="")
        game, page = post(f"{site}/play-now/", home)
        post(f"{game}ready/", page, ready=1, turn=re.search(r'name="turn" value="(\d+)', page)[1])
        wait_for(lambda: "Turn 2" in get(game)[1])
        wait_for(lambda: any("operator@" in kept.read_text() for kept in data.glob("mail/*")))
        assert "--paper" in get(f"{site}/static/site/base.css")[1]

    assert server.returncode == 0
    assert stat.S_IMODE((data / "secret-key").stat().st_mode) == 0o600

"""A visitor to a real server, with cookies and nothing else."""

import re
from http.cookiejar import CookieJar
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.drills.processes import wait_for


class Surfer:
    """Holds the `url`, `headers` and `page` of the last answer. Any error status is raised."""

    def __init__(self, url):
        self.url = url
        self._opener = build_opener(HTTPCookieProcessor(CookieJar()), ProxyHandler({}))

    def get(self, url, data=None):
        with self._opener.open(urljoin(self.url, url), data, timeout=60) as response:
            self.url, self.headers = response.url, response.headers
            self.page = response.read().decode(errors="replace")
        return self.page

    def post(self, url, **form):
        return self.get(url, urlencode(form | self.fields("csrfmiddlewaretoken")).encode())

    def fields(self, name):
        return {name: re.search(rf'name="{name}" value="(\w+)', self.page)[1]}

    def play_a_turn(self):
        """Presses Play now and Ready, and waits for the site to close the turn."""
        self.post("/play-now/")
        game = self.url
        self.post(f"{game}ready/", ready=1, **self.fields("turn"))
        wait_for(lambda: "Turn 2" in self.get(game))

"""Players who save orders over HTTP up to the moment a turn closes, and note each answer."""

import json
import re
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from queue import PriorityQueue
from random import Random
from threading import Event, Thread
from urllib.parse import urlencode

LEGIONS = 8
CSRF = "d" * 32


class Player:
    def __init__(self, port, table, state):
        person = table.people[state]
        self.port, self.state, self.address = port, state, person.player.email
        self.campaign, self.session = table.campaign, person.client.cookies["sessionid"].value
        self.urls = {name: table.url(f"play:{name}") for name in ("game", "give", "ready")}
        self.random = Random(self.address)
        self.turn, self.deadline = None, time.monotonic()
        # By turn id: each order sent for the first slot, and its status (None with no answer).
        self.told = defaultdict(list)

    def act(self):
        """Does the next thing, and says how long to wait."""
        if not self.turn:
            _, page = self.ask("game")
            found = re.search(r'name="turn" value="(\d+)', page)
            self.turn = found and int(found[1])
            return self.random.random()
        sent = self.told[self.turn]
        legion = f"{self.state}{len(sent) % LEGIONS}"
        order = json.dumps({"order": "muster", "legion": legion})
        status, _ = self.ask("give", turn=self.turn, slot=1, order=order)
        sent.append((legion, status))
        if status == 409:
            self.turn = None
            return 0
        if len(sent) == 1 and self.random.random() < 0.25:
            self.ask("ready", turn=self.turn, ready=1)
        # Once early, then faster and faster, and on past the deadline until it is refused.
        left = self.deadline - time.monotonic()
        pause = left - 1 if left > 2 else min(0.3 + abs(left) / 5, 3)
        return pause * self.random.uniform(0.9, 1)

    def ask(self, name, **form):
        headers = {"Cookie": f"sessionid={self.session}; csrftoken={CSRF}"}
        if form:
            kind = "application/x-www-form-urlencoded"
            headers |= {"X-CSRFToken": CSRF, "HX-Request": "true", "Content-Type": kind}
        try:
            with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as web:
                web.request("POST" if form else "GET", self.urls[name], urlencode(form), headers)
                response = web.getresponse()
                page = response.read().decode()
        except (OSError, HTTPException):
            return None, ""
        if left := re.search(r'data-countdown="(\d+)', page):
            self.deadline = time.monotonic() + int(left[1])
        return response.status, page


@contextmanager
def playing(players, threads=4):
    waiting, over, errors = PriorityQueue(), Event(), []
    for number in range(len(players)):
        waiting.put((0, number))

    def play():
        try:
            while not over.is_set():
                at, number = waiting.get()
                if at <= time.monotonic():
                    at = players[number].act() + time.monotonic()
                    waiting.put((at, number))
                else:
                    waiting.put((at, number))
                    over.wait(0.02)
        except Exception as error:
            errors.append(error)

    crowd = [Thread(target=play, daemon=True) for _ in range(threads)]
    for thread in crowd:
        thread.start()
    try:
        yield
    finally:
        over.set()
    for thread in crowd:
        thread.join()
    if errors:
        raise errors[0]

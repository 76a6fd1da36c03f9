"""Going through all that there is to time, and accounting for whatever was not."""

from django.urls import resolve

from campaign_site.notices.letters import COMPOSERS
from tests.benchmarks.wide.asking import Refused, undone
from tests.benchmarks.wide.calls import Chore
from tests.benchmarks.wide.chores import chores
from tests.benchmarks.wide.pages import pages
from tests.benchmarks.wide.scenes import SCENES
from tests.site.access.walking import addresses, ask, reader_of


def _pattern(address):
    """Routes are told apart by this: the API has two names for some, and some names two of it."""
    return resolve(address.partition("?")[0]).route


class Census:
    def __init__(self, asker, wanted=lambda name: True, *, everywhere=True):
        """Unless `everywhere`, a page is tried only until it has worked at one place."""
        self.asker, self.wanted, self.everywhere = asker, wanted, everywhere
        self.done, self.refused = set(), []

    def work(self, site):
        """Each job, once it has been seen to work, in the state of play that it needs.

        With a request comes its body.
        """
        yield from self._checked(pages(site))
        yield from self._checked(chores(site, self.asker))
        for scene in SCENES:
            with undone():
                yield from self._checked(scene(site))

    def _checked(self, jobs):
        for job in jobs:
            try:
                yield from self._chore(job) if isinstance(job, Chore) else self._call(job)
            except Refused as refusal:
                if not getattr(job, "tried", False):
                    self.refused.append(f"{job.name}, {job.place}: {refusal}")
                    # What follows in its scene would have rested on it.
                    if getattr(job, "stands", False):
                        return

    def _chore(self, chore):
        if self.wanted(chore.name):
            with undone():
                chore.prepare()()
            self.done.add(chore.name)
            yield chore, ()

    def _call(self, call):
        key = call.method, _pattern(call.address)
        is_spare = call.tried and key in self.done and not self.everywhere
        is_wanted = self.wanted(call.name) and not is_spare
        body = self.asker.body_of(call) if is_wanted or call.stands else ()
        if is_wanted:
            self.asker.check(call, body)
            self.done.add(key)
            yield call, body
        if call.stands:
            self.asker.check(call, body, stands=True)

    def rest(self):
        """By name, why each route or mail was not timed. The reason is empty if there is none."""
        stage = self.asker.stage
        left = {f"mail {kind}": "" for kind in COMPOSERS if f"mail {kind}" not in self.done}
        for name, address, _ in addresses(stage):
            for method in ("get", "post"):
                if self.wanted(f"{method} {name}") and (method, _pattern(address)) not in self.done:
                    left[f"{method} {name}"] = _excuse(stage, name, method, address)
        return {name: reason for name, reason in left.items() if self.wanted(name)}


def _excuse(stage, name, method, address):
    who = reader_of(name, method) or reader_of(name) or reader_of(name, "post") or "owner"
    status = ask(stage, who, method, address).status_code
    if status == 405:
        return "a method that its view does not serve"
    # The operator is a superuser, so nobody has a permission that they lack.
    if status == 403 and name.startswith("admin:"):
        return "forbidden to everyone in the admin"
    return ""

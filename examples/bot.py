"""Plays your seat to the end: REGENCY_TOKEN=… python bot.py http://127.0.0.1:8000 SLUG [SECONDS]"""

import json
import os
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

site, slug, *pause = sys.argv[1:]
HEADERS = {"Authorization": f"Bearer {os.environ['REGENCY_TOKEN']}"}


def call(path="", **body):
    url, data = f"{site}/api/campaigns/{slug}{path}", json.dumps(body).encode() if body else None
    return json.load(urlopen(Request(url, data, HEADERS | {"Content-Type": "application/json"})))


def play(turn_id):
    view, slots = call("/view"), call("/orders")["slots"]
    ours = {canton for canton, owner in view["owners"].items() if owner == view["state"]}
    prizes = {c["id"]: c["value"] + 1 for c in view["board"] if c["id"] not in ours}
    marches = [o["order"] for o in call("/options") if "path" in o["order"] and not o["would_fail"]]
    best = {m["legion"]: m for m in sorted(marches, key=lambda m: prizes.get(m["path"][-1], 0))}
    for slot, march in enumerate(list(best.values())[:slots], 1):
        call("/orders", turn_id=turn_id, order=march, slot=slot)
    call("/ready", turn_id=turn_id)


while (campaign := call())["status"] != "over":
    try:
        if campaign["status"] == "running" and not campaign["ready"]:
            play(campaign["turn_id"])
    except HTTPError as error:
        if error.code != 409:  # 409: the turn closed while we thought.
            sys.exit(json.load(error)["message"])
    time.sleep(float(pause[0]) if pause else 30)
print("Winner:", call("/boards")["winner"])

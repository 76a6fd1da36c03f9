"""Discord's side of things: its webhook addresses, its Markdown and its answers."""

import json
import re
from collections.abc import Iterable
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from typing import NamedTuple

from django.conf import settings

from campaign_site.heralds.models import Webhook

ADDRESS = re.compile(
    r"https://(?i:(?:ptb\.|canary\.)?discord(?:app)?\.com)/api(?:/v\d+)?/webhooks"
    r"/(?P<discord_id>\d{1,20})/(?P<token>[\w-]{1,200})/?(?:\?thread_id=(?P<thread>\d{1,20}))?",
    re.ASCII,
)
LONGEST_MESSAGE = 2_000
SUPPRESS_EMBEDS = 1 << 2
TIMEOUT = 10
# In seconds, where a 429 names no wait, and at most.
USUAL_WAIT = 60
LONGEST_WAIT = 24 * 60 * 60

_MARKUP = re.compile(r"[\\*_~`|<>#\[\]():/+-]|(?<=\d)\.(?= )")
# Mentions and bare invitations (discord.gg/…) are found whatever is escaped.
_BREAKS = re.compile(r"(?<=@)|(?<=\.)(?=[^\W\d])")


def plain(text: str) -> str:
    """One line that Discord shows as it is written: no Markdown, link, mention or emoji code."""
    return _BREAKS.sub("\N{ZERO WIDTH SPACE}", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def length(text: str) -> int:
    """In UTF-16, the longer of the ways to count."""
    return len(text.encode("utf-16-le")) // 2


def pack(lines: Iterable[str]) -> list[str]:
    """As few messages as hold the lines. One too long for any is split between words."""
    messages: list[str] = []
    for line in lines:
        pieces = [line] if length(line) <= LONGEST_MESSAGE else _words(line)
        for place, piece in enumerate(pieces):
            joined = messages[-1] + ("" if place else "\n") + piece if messages else piece
            if messages and length(joined) <= LONGEST_MESSAGE:
                messages[-1] = joined
            else:
                messages.append(piece)
    return messages


def _words(line: str) -> list[str]:
    """No piece ends between a backslash and what it escapes."""
    return re.findall(r"(?:\\.|\S){1,500} ?", line)


class Answer(NamedTuple):
    # 0 if there was none.
    status: int
    # Seconds before the next request, to this webhook or to any.
    wait: float = 0
    is_global: bool = False


def connect() -> HTTPConnection:
    """The only host there is, whatever was typed. http.client follows no redirect."""
    return HTTPSConnection("discord.com", timeout=TIMEOUT)


def post(webhook: Webhook, content: str) -> Answer:
    # Without `wait`, a message that Discord fails to save is answered as if it were saved.
    path = f"/api/v10/webhooks/{webhook.discord_id}/{webhook.token}?wait=true"
    path += f"&thread_id={webhook.thread}" if webhook.thread else ""
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    agent = f"DiscordBot ({settings.SITE_URL.encode('ascii', 'ignore').decode()}, 1)"
    try:
        with closing(connect()) as connection:
            headers = {"Content-Type": "application/json", "User-Agent": agent}
            connection.request("POST", path, json.dumps(body), headers)
            response = connection.getresponse()
            return _answer(response.status, response.headers, response.read(2**16))
    except (OSError, HTTPException):
        return Answer(0)


def _answer(status: int, headers: HTTPMessage, body: bytes) -> Answer:
    spent = headers["X-RateLimit-Remaining"] == "0"
    reset = _seconds(headers["X-RateLimit-Reset-After"]) if spent else 0
    if status != HTTPStatus.TOO_MANY_REQUESTS:
        return Answer(status, reset)
    said = {}
    # Cloudflare, which stands before Discord, answers in HTML.
    with suppress(ValueError, TypeError):
        said = dict(json.loads(body))
    wait = max(reset, _seconds(said.get("retry_after")), _seconds(headers["Retry-After"]))
    is_global = bool(said.get("global", True) or headers["X-RateLimit-Global"])
    return Answer(status, wait or USUAL_WAIT, is_global)


def _seconds(value: object) -> float:
    try:
        return min(max(0, float(str(value))), LONGEST_WAIT)
    except ValueError:
        return 0

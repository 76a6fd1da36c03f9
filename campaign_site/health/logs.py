"""Keeps secrets out of the log, whichever library writes the line."""

import logging
import re

SECRETS = re.compile(
    r"""
      (?<=://)[^\s/]+(?=@)                      # a URL's user and password
    | (?<=/webhooks/)\S+                        # a Discord webhook
    | (?<=password=)[^\s&]+
    | (?<=Failing\ row\ contains\ ).+           # PostgreSQL quotes the data it refuses
    | (?<=\)=\().+(?=\)\ already\ exists)
    | (?<=/)(?=[a-z_:.-]*[A-Z\d])[\w:.-]{22,}   # a token in a path
    | (?<![\w-])(?=[A-Za-z_-]*\d)[\w-]{32,}     # a seed, a session or a key
    """,
    re.VERBOSE,
)


def hide_secrets(record: logging.LogRecord) -> bool:
    """A filter that passes every record, with its traceback made part of its message."""
    record.msg, record.args = SECRETS.sub("[hidden]", logging.Formatter().format(record)), None
    record.exc_info = record.exc_text = record.stack_info = None
    return True

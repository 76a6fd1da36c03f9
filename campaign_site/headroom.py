"""Each request runs with room on the interpreter's stack.

CPython keeps its frames in blocks of 16 kB, and gives a block back to the system as soon as it is
empty. Templates nest deeper than that, and a loop that happens to sit at a block's edge maps and
unmaps memory on every call: one such page took four times as long. A frame too large for any
block is given one of the next power of two, and whatever it calls uses the rest.
"""

from collections.abc import Callable

from django.http import HttpRequest
from django.http.response import HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]

# Just over half of a 512 kB block, in words. None of it is touched, so it takes no memory.
FRAME = 2**15


def headroom(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        return get_response(request)

    middleware.__code__ = middleware.__code__.replace(co_stacksize=FRAME)
    return middleware

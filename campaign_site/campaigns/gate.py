"""What is asked of every request before its body is read."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import is_valid_path

from campaign_site.campaigns.refusals import TooLargeError, UnreadableError
from campaign_site.players.access import has_account


def check_request(request: HttpRequest) -> None:
    # Django would decode with any codec named, and some yield text that cannot be stored.
    if (request.encoding or "utf-8").lower() not in ("utf-8", "utf8"):
        request.encoding = "utf-8"
        raise UnreadableError("The site reads only UTF-8.")
    # PostgreSQL cannot so much as search for one.
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        raise UnreadableError("That address holds a null character.")
    length = request.META.get("CONTENT_LENGTH") or ""
    size = float(length) if str(length).isdecimal() else 0
    if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and size > (most := _allowance(request)):
        raise TooLargeError(f"That is more than the {most / 2**20:g} MB that this page takes.")


def _allowance(request: HttpRequest) -> int:
    """Django's own limit leaves out files, which it would spool to disk for anyone."""
    match = is_valid_path(request.path_info)
    if match and match.namespace == "editor" and has_account(request.user):
        return int(settings.LARGEST_REQUEST)
    return int(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)

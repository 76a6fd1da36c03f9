from django.core.exceptions import PermissionDenied

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.visits import Visit


def as_umpire(visit: Visit, *, secret: bool = True, before_start: bool = False) -> Visit:
    """The umpire's own visit, whatever seat they were looking through."""
    if visit.is_umpire and visit.campaign.is_gathering and not before_start:
        raise RefusedError("The campaign has not begun.")
    if not (visit.is_impartial if secret else visit.is_umpire):
        raise PermissionDenied
    return Visit(visit.sitting, visit.player) if visit.is_proxy else visit


def check_not_over(visit: Visit) -> None:
    if visit.campaign.is_over:
        raise RefusedError("The campaign is over, so nothing can be ruled on or undone.")

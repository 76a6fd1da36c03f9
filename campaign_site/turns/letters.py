from campaign_site.installation import COMMAND
from campaign_site.notices.letters import Letter, composes, letter
from campaign_site.notices.models import Notice


@composes("set_aside")
def set_aside(notice: Notice) -> Letter:
    """For the operator, who may be playing, so the error itself stays in the log."""
    subject = f"{notice.about['name']} has been set aside"
    return letter("set_aside", subject, notice.about | {"command": COMMAND})

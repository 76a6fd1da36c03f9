from campaign_site.notices.letters import Letter, composes, letter
from campaign_site.notices.models import Notice


@composes("relieved")
def relieved(notice: Notice) -> Letter:
    """Its reader can no longer open the log, so it carries the reason itself."""
    subject = f"{notice.about['campaign']}: your seat has passed to another"
    return letter("relieved", subject, notice.about)

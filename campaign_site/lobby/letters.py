from campaign_site.campaigns.models import Campaign
from campaign_site.notices.letters import Letter, composes, letter
from campaign_site.notices.models import Notice


@composes("invitation")
def invitation(notice: Notice) -> Letter | None:
    campaign = Campaign.objects.filter(pk=notice.about["campaign"]).first()
    if not (campaign and campaign.is_gathering and campaign.is_inviting):
        return None
    host = notice.about["host"]
    return letter(
        "invitation", f"{host} invites you to {campaign.name}", {"campaign": campaign, "host": host}
    )

from django import forms

from campaign_site.campaigns.models import Campaign, new_secret


class TalkForm(forms.Form):
    """The part of the founding form that says who may talk, be known and watch."""

    talk = forms.ChoiceField(label="Messages", choices=Campaign.Talk, required=False)
    anonymous = forms.BooleanField(
        required=False, label="Anonymous: hide who plays which state until the end"
    )
    spectators = forms.BooleanField(
        required=False, label="Let anyone with its link watch what everyone knows"
    )

    def set_talk(self, campaign: Campaign) -> None:
        said = self.cleaned_data
        campaign.talk = said["talk"] or Campaign.Talk.ALL
        campaign.anonymous = said["anonymous"]
        campaign.watching = new_secret() if said["spectators"] else ""
        campaign.save(update_fields=["talk", "anonymous", "watching"])

"""What players have said in secret. A row goes once a step has revealed it."""

from django.db import models

from campaign_site.campaigns.models import Campaign


class SealedDeployment(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="deployments")
    # The engagement's id.
    battle = models.CharField(max_length=12)
    role = models.CharField(max_length=8)
    brigades = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "battle", "role"], name="one_deployment_a_side"
            )
        ]

    def __str__(self) -> str:
        return f"The {self.role} of {self.battle}"


class SealedChoice(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="choices")
    twist = models.CharField(max_length=12)
    # The turn that opened the standoff, since a twist may see several.
    opened = models.PositiveIntegerField()
    # The state that chooses for the seat.
    seat = models.CharField(max_length=80)
    round = models.PositiveSmallIntegerField()
    choice = models.JSONField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "twist", "opened", "seat", "round"], name="one_choice_a_round"
            )
        ]

    def __str__(self) -> str:
        return f"Round {self.round} of {self.twist}"

from collections import Counter
from typing import Any

from django.core.management import CommandError

from campaign_site.chronicle.records import verify_campaign
from campaign_site.commands import SiteCommand
from campaign_site.journal.sitting import Sitting
from rules.verify import Finding


class Command(SiteCommand):
    help = "Replays every campaign's journal against its stored snapshots."

    def handle(self, **options: Any) -> None:
        findings: Counter[Finding] = Counter()
        for turn in Sitting.open_turns().iterator(20):
            verdict = verify_campaign(Sitting(turn))
            findings[verdict.finding] += 1
            if verdict.finding != Finding.CONFIRMED:
                self.stdout.write(f"{turn.campaign.slug}: {verdict.message}")
        confirmed, older = findings[Finding.CONFIRMED], findings[Finding.OTHER_RULES]
        self.stdout.write(f"Campaigns verified: {confirmed}. Played under other rules: {older}.")
        if failed := findings.total() - confirmed - older:
            raise CommandError(f"Campaigns that do not verify: {failed}.")

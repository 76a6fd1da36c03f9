from django.urls import path

from campaign_site.judging.views import act
from campaign_site.umpire.acts import amendments, clock, history, legions, seats
from campaign_site.umpire.views import console, log, printing, summary, summonses

ACTS = {
    "close": clock.CloseNow,
    "extend": clock.Extend,
    "pause": clock.Pause,
    "resume": clock.Resume,
    "schedule": clock.Reschedule,
    "award": amendments.AwardGlory,
    "announce": amendments.Announce,
    "raise": legions.RaiseLegion,
    "legion": legions.AmendLegion,
    "transfer": legions.TransferLegion,
    "owner": amendments.AmendOwner,
    "score": amendments.AmendScore,
    "treaty": amendments.AmendTreaty,
    "ending": amendments.AmendEnding,
    "report": history.AmendReport,
    "undo": history.UndoSteps,
    "replace": seats.Replace,
    "drop": seats.Drop,
    "mandate": seats.OrderInTheirPlace,
    "invite": seats.InviteUmpire,
    "dismiss": seats.DismissUmpire,
}

app_name = "umpire"
urlpatterns = [
    path("umpire/", console.console, name="console"),
    path("umpire/preview/", console.preview, name="preview"),
    path("umpire/legions/", console.legions, name="legions"),
    path("umpire/reports/", console.reports, name="reports"),
    path("umpire/print/", printing.everyone, name="print_all"),
    path("umpire/withdraw/<slug:token>/", summonses.withdraw, name="withdraw"),
    *(path(f"umpire/{name}/", act, {"kind": kind}, name) for name, kind in ACTS.items()),
    path("rulings/", log.log, name="log"),
    path("print/", printing.own, name="print"),
    path("summary/", summary.summary, name="summary"),
    path("summons/<slug:token>/", summonses.summons, name="summons"),
]

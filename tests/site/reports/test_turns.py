import re
import tomllib
from collections import Counter
from pathlib import Path

import rules
from campaign_site.reports.wording import phrasebook
from rules.kinds import ORDERS
from tests.site.campaigns import Table, road_briefing
from tests.site.reading import text_of


def test_a_report_says_what_became_of_each_order_and_why(table):
    table.france.march("guard", "ulm")
    table.austria.order("muster", legion="hussars")
    table.austria.march("grenadiers", "vienna")
    table.close()
    french = text_of(table.france.read("play:report"))
    assert "Guard attacked Ulm from Baden." in french
    assert "France attacked Austria at Ulm and won, losing 3,000 men to their 9,000." in french
    assert "Round 3 −1,000 artillery −1,000 infantry" in french
    assert "Grenadiers (Austria, 15,000 men) was sighted in Vienna." in french
    assert "Hussars musters It failed. You have no such corps." in text_of(
        table.austria.read("play:report")
    )


def test_a_bystander_learns_a_battles_place_states_and_losses_and_no_more(table):
    table.france.march("guard", "ulm")
    table.close()
    russian = table.russia.read("play:report")
    assert "losing 3,000 men to their 9,000" in russian
    assert "Guard" not in russian
    assert "Hussars" not in russian


def test_earlier_turns_are_shown_as_they_were_seen(table):
    table.close()
    table.france.march("guard", "ulm")
    table.close()
    assert 'data-legion="hussars"' in table.france.read("play:report", 1)
    assert 'data-legion="hussars"' not in table.france.read("play:report", 2)
    assert table.france.get("play:report", 4).status_code == 404


def test_the_ledger_gives_the_cause_of_every_point(table):
    table.france.march("guard", "ulm")
    table.close()
    page = text_of(table.russia.read("play:boards", state="france"))
    entries = re.findall(
        r"France ([A-Z][^+−]+?) ([+−]\d+) (\w+)", page.partition("State and cause")[2]
    )
    assert [(cause.replace("&#x27;", "'"), *rest) for cause, *rest in entries] == [
        ("Enemy killed at Ulm", "+9", "Military"),
        ("Own side's men lost at Ulm", "−3", "Political"),
        ("Income from Paris", "+2", "Political"),
        ("As the briefing says", "+100", "Political"),
    ]
    assert table.world.states["france"].political == 99


def test_when_it_ends_everything_opens(db):
    table = Table(road_briefing(settings={"last_turn": 1, "overtime": 0}))
    table.russia.march("cossacks", "lviv")
    assert table.campaign.seed not in table.france.read("play:about")
    table.close()
    assert "Cossacks marches to Lviv" in table.france.read("play:report")
    assert "The campaign is drawn" in table.france.read("play:boards")
    assert table.campaign.seed in table.france.read("play:about")


def test_every_order_problem_and_ledger_cause_has_its_phrase():
    source = "".join(path.read_text("utf-8") for path in Path(rules.__file__).parent.rglob("*.py"))
    problems = re.findall(r'\bProblem\(\s*"(\w+)"', source)
    causes = re.findall(r'\bScored\(\s*[^,]+,\s*[^,]+,\s*[^,]+,\s*"(\w+)"', source)
    assert len(problems) > 20
    assert len(causes) > 10
    wanted = {("problem", p) for p in problems} | {("cause", c) for c in causes}
    wanted |= {(section, kind) for kind in ORDERS for section in ("kind", "order")}
    assert wanted - phrasebook().keys() == set()


def test_no_phrasebook_overrules_another(settings):
    keys = Counter(
        (section, key)
        for file in (settings.ROOT / "templates" / "wording").glob("*.toml")
        for section, phrases in tomllib.loads(file.read_text("utf-8")).items()
        for key in phrases
    )
    assert keys == dict.fromkeys(phrasebook(), 1)


def test_names_stay_text(db):
    briefing = road_briefing(
        legions=[
            {
                "id": '"><b>',
                "name": "<script>x</script>",
                "state": "france",
                "canton": "baden",
                "men": 9_000,
            }
        ]
    )
    table = Table(briefing, name="<i>{{ 1 }}</i>")
    table.france.march('"><b>', "ulm")
    pages = [table.france.read("play:game"), table.france.read("play:choose", legion='"><b>')]
    table.close()
    pages += [table.france.read("play:report"), table.france.read("play:canton", id="ulm")]
    for page in pages:
        assert "&lt;script&gt;x" in page
        assert not re.search(r'<script>x|<i>\{\{|"&gt;<b>|data-legion=""', page)

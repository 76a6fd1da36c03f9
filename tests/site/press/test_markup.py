import pytest

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.press.markup import LONGEST, rendered, tidied
from tests.site.campaigns import Table, road_briefing

REL = ' rel="nofollow noopener noreferrer"'


@pytest.fixture
def html(db):
    names = {"a": "Königgrätz", "b": "St. Pölten", "c": "Brest", "d": "Brest", "e&f": "<Ulm>"}
    cantons = [
        {"id": key.replace("&", "-"), "name": name, "neighbours": ["kiev"]}
        for key, name in names.items()
    ]
    briefing = road_briefing()
    extra = road_briefing(cantons=cantons).cantons
    sitting = Table(road_briefing(cantons=(*briefing.cantons, *extra))).sitting
    return lambda text: rendered(tidied(text), sitting).strip().replace(sitting.campaign.slug, "x")


def place(key, name):
    return f'<a href="/campaigns/x/?canton={key}" class="place"{REL}>{name}</a>'


def test_markdown_is_rendered_and_all_else_stays_text(html):
    cases = {
        "**a** *b* ~~c~~ `<d>`": "<strong>a</strong> <em>b</em> <s>c</s> <code>&lt;d&gt;</code>",
        "a\r\nb": "a<br>\nb",
        "<script>alert(1)</script>": "&lt;script&gt;alert(1)&lt;/script&gt;",
        "[a](https://example.org)": f'<a href="https://example.org"{REL}>a</a>',
        "![a](https://example.org/a.png)": f'!<a href="https://example.org/a.png"{REL}>a</a>',
        "[a](javascript:alert(1))": "[a](javascript:alert(1))",
        "[a](//example.org) [b](/accounts/)": "[a](//example.org) [b](/accounts/)",
        "# Heading": "# Heading",
        "[[ koniggratz ]]": place("a", "Königgrätz"),
        "[[st polten]]": place("b", "St. Pölten"),
        "[[d]]": place("d", "Brest"),
        "[[<Ulm>]]": place("e-f", "&lt;Ulm&gt;"),
        r"`[[Nowhere]]` \[[Nowhere]]": "<code>[[Nowhere]]</code> [[Nowhere]]",
        "[[[Ulm]]](https://example.org)": f'<a href="https://example.org"{REL}>[[Ulm]]</a>',
    }
    assert {text: html(text) for text in cases} == {k: f"<p>{v}</p>" for k, v in cases.items()}


def test_what_is_past_a_limit_is_refused_by_name_and_never_cut_short(html):
    assert html("a\r\n" * (LONGEST // 2)).count("a") == LONGEST // 2
    assert "deep" in html(">" * 9 + "deep")
    assert html("[" * LONGEST).count("[") == LONGEST
    for text, cause in {
        " \n": "Write something",
        "a" * (LONGEST + 1): "4,001 characters",
        "a\0": "not text",
        "a\ud800": "not text",
        ">" * 1_000 + "deep": "inside one another",
        "- " * 1_000 + "deep": "inside one another",
        "*" * 1_000 + "deep" + "*" * 1_000: "inside one another",
        "[[Brest]]": r"Write \[\[c\]\] or \[\[d\]\]",
        "[[Atlantis]]": "No canton is called Atlantis",
    }.items():
        with pytest.raises(RefusedError, match=cause):
            html(text)

"""What may be wrong with a page for its reader: axe's findings, its width, and raw ids."""

import re

from axe_playwright_python.sync_playwright import Axe

FINISH = """document.getAnimations()
    .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
    .forEach((each) => each.finish())"""

# All that can be read or heard, folded parts too, but for what is meant to be typed or copied.
WORDS = """() => {
    const body = document.body.cloneNode(true);
    for (const each of body.querySelectorAll("script, style, code, pre, samp, kbd, textarea")) each.remove();
    const words = [document.title], texts = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) words.push(texts.currentNode.data);
    for (const name of ["aria-label", "title", "alt", "placeholder"]) {
        for (const each of body.querySelectorAll(`[${name}]`)) words.push(each.getAttribute(name));
    }
    return words.join("\\n");
}"""  # noqa: E501
ADDRESS = re.compile(r"\S+@\S+|\w+://\S+")
RAW = re.compile(
    r"""
    \b[a-z0-9]+(_[a-z0-9]+)+\b                      # snake_case
    | \b[a-z]+(-[a-z]+)*-\d+\b | \bstate-[a-z]+     # slugs
    | \b(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{8,16}\b    # ids made in play
    | \b(True|False)\b(?!\ [A-Z]) | \b(NaN|undefined|null)\b | (?<=[a-z,:]\ )None\b
    | <[\w.]+(\ object|:\ ) | \b[A-Z]\w+\(\w+= | [\[({]' | \[object\  # reprs
    | \{\{ | \{% | &\#?\w+;                         # a template's leavings
    """,
    re.VERBOSE,
)


def audit(page, *rules):
    """Runs axe, or some of its rules, on the page at rest: text fading in would seem too faint."""
    page.evaluate(FINISH)
    only = {"runOnly": list(rules)} if rules else {}
    axe = Axe(axe_script="0") if page.evaluate("'axe' in window") else Axe()
    return axe.run(page, options={"resultTypes": ["violations"]} | only)


def serious_faults(page, *rules):
    return [
        f"{found['id']}: {node['html'][:160]} {' '.join(node['failureSummary'].split())[:260]}"
        for found in audit(page, *rules).response["violations"]
        if found["impact"] in ("serious", "critical")
        for node in found["nodes"][:3]
    ]


def is_accessible(page):
    results = audit(page)
    assert results.violations_count == 0, results.generate_report()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def raw_ids(page):
    return sorted({found[0] for found in RAW.finditer(ADDRESS.sub("", page.evaluate(WORDS)))})

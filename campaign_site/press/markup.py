"""What people write, as HTML: a little Markdown, and [[Ulm]] for a link to the map."""

import re
from difflib import get_close_matches

import nh3
from django.urls import reverse
from django.utils.text import slugify
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.sitting import Sitting
from rules.world.board import Canton

LONGEST = 4_000
# Of quotations, lists and emphasis within one another. A list and its item count two.
DEEPEST = 10

_CANTON = re.compile(r"\[\[([^\[\]\n]{1,100})\]\]")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_CLEANER = nh3.Cleaner(
    tags={"a", "blockquote", "br", "code", "em", "li", "ol", "p", "pre", "s", "strong", "ul"},
    attributes={"a": {"href"}, "ol": {"start"}},
    allowed_classes={"a": {"place"}},
    url_schemes={"http", "https"},
    link_rel="nofollow noopener noreferrer",
)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return url.lower().startswith(("http://", "https://"))


def _plain(name: str) -> str:
    """Without case, accents or punctuation, which people seldom type as the map has them."""
    return slugify(name).replace("-", "") or name.strip().casefold()


def _canton_called(name: str, sitting: Sitting) -> Canton:
    cantons = sitting.chart.board.cantons
    exact = [canton for canton in cantons.values() if canton.name == name]
    if len(exact) != 1 and name in cantons:
        return cantons[name]
    wanted = _plain(name)
    found = exact or [canton for canton in cantons.values() if _plain(canton.name) == wanted]
    if len(found) == 1:
        return found[0]
    if found:
        choices = " or ".join(f"[[{canton.id}]]" for canton in found[:5])
        raise RefusedError(f"More than one canton is called {name}. Write {choices}.")
    near = get_close_matches(name.title(), [canton.name for canton in cantons.values()], 1)
    hint = f" Did you mean [[{near[0]}]]?" if near else ""
    raise RefusedError(f"No canton is called {name}.{hint}")


def _canton_link(state: StateInline, silent: bool) -> bool:
    # Silent calls measure the label of another link, and links do not nest.
    match = None if silent or state.linkLevel else _CANTON.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    sitting, known, name = state.env["sitting"], state.env["known"], match[1].strip()
    canton = known[name] = known.get(name) or _canton_called(name, sitting)
    href = reverse("play:game", args=[sitting.campaign.slug], query={"canton": canton.id})
    state.push("link_open", "a", 1).attrs = {"href": href, "class": "place"}
    state.push("text", "", 0).content = canton.name
    state.push("link_close", "a", -1)
    state.pos = match.end()
    return True


# The parser drops whatever is past its own limit, so that lies beyond the one that is refused.
_MARKDOWN = _Markdown("zero", {"breaks": True, "maxNesting": 2 * DEEPEST})
_MARKDOWN.enable(["blockquote", "fence", "list", "newline", "escape", "backticks"])
_MARKDOWN.enable(["emphasis", "strikethrough", "link", "autolink"])
_MARKDOWN.inline.ruler.before("link", "canton", _canton_link)


def tidied(text: str, longest: int = LONGEST) -> str:
    """As it is stored. A browser sends each new line as two characters, and counts it as one."""
    text = text.replace("\r\n", "\n").strip()
    if len(text) > longest:
        raise RefusedError(f"That is {len(text):,} characters long, and {longest:,} is the most.")
    if _UNSTORABLE.search(text):
        raise RefusedError("That has a character in it that is not text.")
    return text


def rendered(text: str, sitting: Sitting) -> str:
    """Takes `tidied` text."""
    if not text:
        raise RefusedError("Write something first.")
    env = {"sitting": sitting, "known": {}}
    blocks = _MARKDOWN.parse(text, env)
    if any(each.level > DEEPEST for block in blocks for each in (block, *(block.children or ()))):
        raise RefusedError("That has too many quotations, lists or stresses inside one another.")
    return _CLEANER.clean(_MARKDOWN.renderer.render(blocks, _MARKDOWN.options, env))

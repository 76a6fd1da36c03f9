"""The manual's pages, read as GitHub reads them. docs/contributing.md explains the marks."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
MARK = re.compile(
    r"<!-- (?P<kind>run(?= -->)|file:|run by|all run by|not run:|none run:) ?(?P<about>.*?) ?-->"
)
PAGE_WIDE = {"all run by": "run by", "none run:": "not run:"}


class Block(NamedTuple):
    place: str
    language: str
    text: str
    # Empty if it has no mark.
    kind: str
    about: str


class Page:
    def __init__(self, path, text=None):
        self.path, self.name = path, str(path.relative_to(ROOT))
        self.text = text or path.read_text("utf-8")
        self.tokens = MarkdownIt("commonmark").enable("table").parse(self.text)
        self.spans = [span for token in self.tokens for span in token.children or ()]

    @property
    def blocks(self):
        found, usual, mark = [], ("", ""), None
        for token in self.tokens:
            if token.type in ("fence", "code_block"):
                place = f"{self.name}:{token.map[0] + 1}"
                found.append(Block(place, token.info, token.content, *(mark or usual)))
            said = MARK.match(token.content) if token.type == "html_block" else None
            mark = said and said.groups()
            if mark and mark[0] in PAGE_WIDE:
                usual, mark = (PAGE_WIDE[mark[0]], mark[1]), None
        return found

    @property
    def anchors(self):
        pairs = zip(self.tokens, self.tokens[1:], strict=False)
        headings = (words.content for token, words in pairs if token.type == "heading_open")
        return {re.sub(r"[^\w\- ]", "", each.lower()).replace(" ", "-") for each in headings}

    @property
    def links(self):
        targets = (span.attrs.get("href") or span.attrs.get("src") for span in self.spans)
        return [target for target in targets if target and "://" not in target]

    @property
    def code(self):
        return [span.content for span in self.spans if span.type == "code_inline"]


PAGES = {
    page.name: page for page in map(Page, sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]))
}

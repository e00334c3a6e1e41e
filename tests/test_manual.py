import re
from pathlib import Path
from urllib.parse import urlsplit

from markdown_it import MarkdownIt

PROJECT = Path(__file__).resolve().parents[1]
README = PROJECT / "README.md"
DOCS = sorted((PROJECT / "docs").glob("*.md"))


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def anchors_of(page):
    """As GitHub makes them from the headings."""
    tokens = tokens_of(page)
    titles = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", title).lower().replace(" ", "-") for title in titles}


def links_of(page):
    """The file and the anchor of each relative link or picture."""
    for inline in (child for token in tokens_of(page) for child in token.children or ()):
        address = inline.attrGet("href") or inline.attrGet("src")
        if address and not (parts := urlsplit(address)).scheme:
            yield (page.parent / parts.path).resolve() if parts.path else page, parts.fragment


def test_every_link_in_the_manual_leads_somewhere():
    broken = [
        f"{page.name}: {file.name}#{anchor}"
        for page in (README, PROJECT / "data" / "README.md", *DOCS)
        for file, anchor in links_of(page)
        if not file.exists() or (anchor and anchor not in anchors_of(file))
    ]

    assert broken == []


def test_the_readme_links_to_every_page():
    assert DOCS
    assert set(DOCS) <= {file for file, _ in links_of(README)}

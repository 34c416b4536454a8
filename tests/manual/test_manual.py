import re

from tests.manual.pages import DOCS, pages


def test_the_generated_pages_are_current():
    for path, text in pages():
        assert path.read_text(encoding="utf-8") == text, "run `make docs`"


def test_every_link_leads_somewhere():
    links = [
        (page, target)
        for page in (DOCS.parent / "README.md", *DOCS.glob("*.md"))
        for target in re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)#"]+)', page.read_text("utf-8"))
    ]
    assert links
    assert [link for link in links if not (link[0].parent / link[1]).exists()] == []

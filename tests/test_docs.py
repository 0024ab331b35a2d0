"""The manual's links lead somewhere, and the source paths that it names exist."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
SOURCE = (
    "accounts|benchmarks|config|deploy|docs|examples|games|leaderboards|scripts|templates|tests"
)
# Operators write this one themselves.
NOT_IN_A_CHECKOUT = {"deploy/.env"}


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each relative link, as its file and its anchor."""
    for link in re.findall(r"\]\(([^):]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def broken_links(page):
    return [
        (target.name, anchor)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


def missing_paths(page):
    """Paths in code spans, and modules after `python -m`. `<game>` stands for any name."""
    paths = re.findall(rf"`((?:{SOURCE})/[\w./<>*-]*)[` ]", prose(page))
    modules = re.findall(rf"python -m ((?:{SOURCE})\.[\w.]+)", page.read_text())
    paths += [module.replace(".", "/") for module in modules]
    patterns = {re.sub(r"<\w+>", "*", path).rstrip("/") for path in paths} - NOT_IN_A_CHECKOUT
    return sorted(p for p in patterns if not any([*ROOT.glob(p), *ROOT.glob(f"{p}.py")]))


def test_links_and_anchors_resolve():
    assert [(page, link) for page in PAGES for link in broken_links(page)] == []


def test_source_paths_exist():
    assert [(page, path) for page in PAGES for path in missing_paths(page)] == []


def test_every_page_is_linked_from_another():
    linked = {target for page in PAGES for target, _ in links(page) if target != page}
    assert set(PAGES) - linked <= {ROOT / "README.md"}


def test_planted_mistakes_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# It's here\n[a](#its-here) [b](#gone) [c](gone.md) [d](https://example.com)\n"
        "`games/play/` `games/gone.py` `python -m benchmarks.gone`"
    )
    assert broken_links(page) == [("page.md", "gone"), ("gone.md", "")]
    assert missing_paths(page) == ["benchmarks/gone", "games/gone.py"]

import re

import pytest
from django.template import Context, Template


def shown(text):
    return Template("{{ text|markdown }}").render(Context({"text": text}))


def test_markdown_is_formatted_and_keeps_its_lines():
    html = shown("### Prizes\n- **A** [box](https://a.test/)\n\n##### Rules\nOne\nTwo")
    assert re.findall(r"<h\d>", html) == ["<h2>", "<h3>"]
    assert '<li><strong>A</strong> <a href="https://a.test/" rel="nofollow ugc">box</a>' in html
    assert "One<br>\nTwo" in html


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x>",
        "![cat](https://a.test/cat.png)",
        "[tap](javascript:alert(1)) <javascript:alert(1)> [tap](JaVa&#83;cript:1)",
        "| a |\n|--:|\n| <script> |",
    ],
)
def test_nothing_runs_or_loads(text):
    assert not re.search(r'<script|<img|href="javascript|style=', shown(text), re.IGNORECASE)

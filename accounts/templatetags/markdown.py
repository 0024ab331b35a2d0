"""Users' Markdown as safe HTML. Every template has this filter."""

from functools import lru_cache

from django import template
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

register = template.Library()

# With images off, one becomes a link, and no page loads anything from another host.
_PARSER = MarkdownIt("js-default", {"html": False, "breaks": True, "maxNesting": 20})
_PARSER.disable("image")
_FIRST_HEADING = 2


@register.filter
@lru_cache(maxsize=128)
def markdown(text: str) -> SafeString:
    """Raw HTML stays text. Headings begin below the page's own, and skip no level."""
    tokens = _PARSER.parse(text)
    levels = sorted({token.tag for token in tokens if token.type == "heading_open"})
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, _FIRST_HEADING + levels.index(token.tag))}"
        if align := token.attrs.pop("style", None):  # The pages' policy forbids inline styles.
            token.attrSet("class", str(align).removeprefix("text-align:"))
        for link in token.children or ():
            if link.type == "link_open":
                link.attrSet("rel", "nofollow ugc")
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    return mark_safe(f'<div class="markdown" dir="auto">{html}</div>')

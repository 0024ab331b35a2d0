"""Every template has these tags. A context processor would miss mail and the pages of errors."""

from django import template
from django.http import HttpRequest

from accounts.branding import brand

register = template.Library()

register.simple_tag(brand.current, name="site_brand")


@register.filter
def absolute(path: str, request: HttpRequest) -> str:
    return request.build_absolute_uri(path)

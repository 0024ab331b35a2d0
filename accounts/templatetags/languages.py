from django import template

from accounts import languages

register = template.Library()
register.simple_tag(languages.choices, name="offered_languages")

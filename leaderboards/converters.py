from django.urls import register_converter
from django.urls.converters import StringConverter


class KindConverter(StringConverter):
    """`<kind:kind>` is `leagues` or `events` in an address, and `league` or `event` in code."""

    regex = "leagues|events"

    def to_python(self, value: str) -> str:
        return value.removesuffix("s")

    def to_url(self, value: str) -> str:
        return f"{value}s"


register_converter(KindConverter, "kind")

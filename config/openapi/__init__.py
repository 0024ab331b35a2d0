"""Builds the OpenAPI 3.1 document from each view's `@extend_schema`."""

from rest_framework.schemas.inspectors import ViewInspector


class DeferredSchema(ViewInspector):
    """The `DEFAULT_SCHEMA_CLASS`, which `@extend_schema` subclasses as each view is imported.

    The generator adds the real inspector, so a server starts without importing it, and with it
    most of drf-spectacular and Django's test tools.
    """

    method_mapping: dict[str, str] = {}  # Read when a whole view class is decorated.

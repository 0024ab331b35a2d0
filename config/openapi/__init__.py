"""The API described in OpenAPI 3.1, from the types that its answers are built with."""

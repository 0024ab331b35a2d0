"""All the named schemas of one document, gathered as its routes ask for them."""

from typing import Any

from config.openapi.components import Schema, ref, schemas_of


class Shapes:
    def __init__(self) -> None:
        self.named: dict[str, Schema] = {}

    def of(self, shape: Any) -> Schema:
        """Of a msgspec type, a list of types of which it is any one, or a component's name."""
        if isinstance(shape, str):
            return ref(shape)
        if isinstance(shape, list):
            return {"anyOf": [self.of(each) for each in shape]}
        [found], named = schemas_of([shape])
        self.add(named)
        return found

    def add(self, named: dict[str, Schema]) -> None:
        for name, schema in named.items():
            if self.named.setdefault(name, schema) != schema:
                raise TypeError(f"Two different types of the API are called {name}.")

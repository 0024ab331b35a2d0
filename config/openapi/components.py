"""JSON Schema from msgspec types, with the docstring under each field as its description."""

import ast
import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import pairwise
from types import ModuleType
from typing import Any, get_origin, is_typeddict

import msgspec
from msgspec.inspect import Field, Type, multi_type_info

Schema = dict[str, Any]
REFS = "#/components/schemas/"


def ref(name: str) -> Schema:
    return {"$ref": REFS + name}


class Components:
    """The named schemas of one document, collected as its routes refer to them."""

    def __init__(self) -> None:
        self.named: dict[str, Schema] = {}

    def schema_of(self, shape: Any) -> Schema:
        """Takes a msgspec type, a list of types of which it is any one, or a component's name."""
        if isinstance(shape, str):
            return ref(shape)
        if isinstance(shape, list):
            return {"anyOf": [self.schema_of(each) for each in shape]}
        [found], named = schemas_of([shape])
        self.add(named)
        return found

    def add(self, named: dict[str, Schema]) -> None:
        for name, schema in named.items():
            if self.named.setdefault(name, schema) != schema:
                raise TypeError(f"Two different types of the API are called {name}.")


def schemas_of(types: Iterable[Any], prefix: str = "") -> tuple[list[Schema], dict[str, Schema]]:
    """A schema for each type, and the named ones that those refer to."""
    wanted = list(types)
    classes = list(dict.fromkeys(_classes(multi_type_info(wanted), set())))
    found, named = msgspec.json.schema_components([*classes, *wanted], ref_template=REFS + "{name}")
    for cls, pointer in zip(classes, found, strict=False):
        schema = named[pointer["$ref"].removeprefix(REFS)]
        del schema["title"]
        if is_typeddict(plain := get_origin(cls) or cls):  # msgspec sorts their fields.
            schema["properties"] = {n: schema["properties"][n] for n in plain.__annotations__}
        for field, description in _field_docs(cls).items():
            if field in schema.get("properties", ()):
                schema["properties"][field]["description"] = description

    def rename(name: str) -> str:
        return prefix + re.sub(r"^Page_(\w+)_$", r"\1Page", name)

    _open_tuples([found, named])
    components = {rename(name): renamed(schema, rename) for name, schema in named.items()}
    return renamed(list(found[len(classes) :]), rename), components


def renamed(node: Any, rename: Callable[[str], str]) -> Any:
    """A copy in which every reference, a discriminator's too, has been given a new name."""
    if isinstance(node, dict):
        return {key: renamed(value, rename) for key, value in node.items()}
    if isinstance(node, list):
        return [renamed(each, rename) for each in node]
    if isinstance(node, str) and node.startswith(REFS):
        return REFS + rename(node.removeprefix(REFS))
    return node


def _open_tuples(node: Any) -> None:
    """Drops a tuple's `"items": false`, which stops generators. Its `maxItems` says the same."""
    if isinstance(node, dict):
        if node.get("items") is False:
            del node["items"]
        node = list(node.values())
    for inner in node if isinstance(node, list | tuple) else ():
        _open_tuples(inner)


def _classes(node: Any, seen: set[Any]) -> Iterator[Any]:
    if isinstance(node, tuple):
        for each in node:
            yield from _classes(each, seen)
    elif isinstance(node, Type | Field) and (cls := getattr(node, "cls", None)) not in seen:
        if cls:
            seen.add(cls)
            yield cls
        yield from _classes(msgspec.structs.astuple(node), seen)


def _field_docs(cls: Any) -> dict[str, str]:
    """Python keeps no docstring for a field, so they are read from the source."""
    cls = get_origin(cls) or cls
    module = sys.modules[cls.__module__]
    if (definition := _definitions(module).get(cls.__name__)) is None:
        return {}
    docs: dict[str, str] = {}
    for base in definition.bases:  # A TypedDict does not remember them either.
        inherited = vars(module).get(ast.unparse(base).partition("[")[0])
        docs |= _field_docs(inherited) if isinstance(inherited, type) else {}
    for pair in pairwise(definition.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                docs[name] = " ".join(text.split())
    return docs


@cache
def _definitions(module: ModuleType) -> dict[str, ast.ClassDef]:
    body = ast.parse(inspect.getsource(module)).body
    return {node.name: node for node in body if isinstance(node, ast.ClassDef)}

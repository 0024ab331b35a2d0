"""The errors that a view can raise, found by following the names in its source."""

import ast
import inspect
import textwrap
from functools import cache

from accounts.lib.errors import RequestError

OURS = ("accounts", "config", "games", "leaderboards", "tests")


def raised_by(view, method):
    """Each `(status, code)`. It follows functions and `self`, but no other object's methods."""
    found, seen, waiting = set(), set(), [getattr(view, method)]
    while waiting:
        function = inspect.unwrap(getattr(function := waiting.pop(), "__func__", function))
        if function in seen or not _is_ours(function):
            continue
        seen.add(function)
        names = function.__globals__ | inspect.getclosurevars(function).nonlocals | {"self": view}
        for node in _nodes(function):
            match node:
                case ast.Call(func, [ast.Constant(status), ast.Constant(code), *_]) if (
                    _value(func, names) is RequestError
                ):
                    found.add((status, code))
                case ast.Name() | ast.Attribute():
                    if inspect.isroutine(value := _value(node, names)):
                        waiting.append(value)
    return found


def _is_ours(function):
    return inspect.isfunction(function) and function.__module__.partition(".")[0] in OURS


@cache
def _nodes(function):
    try:
        return list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))))
    except (OSError, SyntaxError):  # A generated method, or a lambda within a line.
        return []


def _value(node, names):
    match node:
        case ast.Name(name):
            return names.get(name)
        case ast.Attribute(owner, name):
            owner = _value(owner, names)
            if inspect.ismodule(owner) or inspect.isclass(owner):
                return getattr(owner, name, None)
    return None

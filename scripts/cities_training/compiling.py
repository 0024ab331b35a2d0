"""Compiles the bot's own description of a city, so that training and play cannot differ."""

import inspect
from types import ModuleType
from typing import Any

from numba import njit, types
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import intrinsic

from games.rules.state import put


def _count(_: Any, spaces: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def compile_in_place(*modules: ModuleType) -> None:
    """Swaps every function of these modules for a compiled one, wherever they name it."""
    compiled: dict[Any, Any] = {int.bit_count: intrinsic(_count), put: tuple_setitem}
    for module in modules:
        for name, value in list(vars(module).items()):
            plain = inspect.unwrap(value) if callable(value) else None
            if inspect.isfunction(plain) and plain not in compiled:
                compiled[plain] = njit(fastmath=True, error_model="numpy", cache=True)(plain)
            if plain in compiled:
                setattr(module, name, compiled[plain])

"""Compiles the bot's own description of a city, so that training and play cannot differ."""

import inspect
from types import ModuleType
from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.cpython.unsafe.tuple import tuple_setitem
from numba.extending import intrinsic

from games.rules.state import put

_INDEX = ir.IntType(64)
_INLINED = {"bits", "parts", "_think", "worth"}
"""Modules and functions where most of a call would go on copying its arguments."""
_UNCOUNTED = {"_think", "worth", "appeal", "lay"}
"""Functions that make no array, and so need not count references."""


def _count(_: Any, spaces: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def layer_of(rows: int, outputs: int, hidden: bool) -> Any:
    """A function that replaces the signals after the first, which is 1, by a layer's outputs.

    The sums stay in vector registers, which Numba's own loops do not manage.
    """

    def generate(context: Any, code: Any, typed: Any, given: Any) -> Any:
        vector = ir.VectorType(ir.FloatType(), outputs)
        lanes = ir.VectorType(ir.IntType(32), vector.count)(None)
        source = context.make_array(typed.args[0])(context, code, given[0]).data
        table = context.make_array(typed.args[1])(context, code, given[1]).data
        table = code.bitcast(table, vector.as_pointer())
        first, sums = code.mul(given[2], _INDEX(rows)), [vector(None)] * 2
        for row in range(rows):
            signal = code.load(code.gep(source, [_INDEX(row)]))
            spread = code.insert_element(vector(None), signal, _INDEX(0))
            spread = code.shuffle_vector(spread, spread, lanes)
            line = code.load(code.gep(table, [code.add(first, _INDEX(row))]), align=4)
            product = code.fmul(spread, line, flags=["contract"])
            sums[row % 2] = code.fadd(sums[row % 2], product, flags=["contract"])
        total = code.fadd(*sums)
        if hidden:
            total = code.select(code.fcmp_ordered(">", total, vector(None)), total, vector(None))
        code.store(total, code.bitcast(code.gep(source, [_INDEX(1)]), vector.as_pointer()), align=4)
        return context.get_dummy_value()

    def through(_: Any, signals: Any, weights: Any, net: Any) -> Any:
        return types.void(signals, weights, types.int64), generate

    return intrinsic(through)


@intrinsic  # type: ignore[untyped-decorator]
def write(_: Any, table: Any, rows: Any) -> Any:
    """Copies a tuple of tuples into a table of bytes. To index a tuple in a loop is slow."""

    def generate(context: Any, code: Any, _: Any, given: Any) -> Any:
        start, width = context.make_array(table)(context, code, given[0]).data, len(rows[0])
        for at in range(len(rows) * width):
            number = code.extract_value(given[1], divmod(at, width))
            code.store(code.trunc(number, ir.IntType(8)), code.gep(start, [_INDEX(at)]))
        return context.get_dummy_value()

    return types.void(table, rows), generate


def _compile(function: Any) -> Any:
    options = {"fastmath": True, "error_model": "numpy", "nogil": True, "cache": True}
    names = {function.__module__.rpartition(".")[2], function.__name__}
    return njit(**options, forceinline=bool(names & _INLINED), _nrt=not names & _UNCOUNTED)(
        function
    )


def compile_in_place(*modules: ModuleType) -> None:
    """Swaps every function of these modules for a compiled one, wherever they name it."""
    compiled: dict[Any, Any] = {int.bit_count: intrinsic(_count), put: tuple_setitem}
    for module in modules:
        for name, value in list(vars(module).items()):
            ours = callable(value) and not isinstance(value, type(write))
            plain = inspect.unwrap(value) if ours else None
            if inspect.isfunction(plain) and plain not in compiled:
                compiled[plain] = _compile(plain)
            if plain in compiled:
                setattr(module, name, compiled[plain])

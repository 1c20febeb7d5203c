"""Calls into a module through wasmtime's C interface.

`wasmtime.Func` looks up the function's type and boxes each argument on every call, which takes ten times as
long. This is the only file that reaches below wasmtime's Python interface.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from ctypes import POINTER, byref
from typing import TypeAlias

import wasmtime
from wasmtime import _ffi as ffi

Caller: TypeAlias = Callable[[Sequence[int]], int]


def direct_caller(store: wasmtime.Store, function: wasmtime.Func) -> Caller:
    """For a function of 32-bit integers. One with no result gives 0. Raises `wasmtime.Trap`."""
    with function.type(store) as signature:
        parameters, returns = len(signature.params), bool(signature.results)
    slots = (ffi.wasmtime_val_raw_t * max(parameters, 1))()
    target, trap_pointer = byref(function._func), POINTER(ffi.wasm_trap_t)

    def call(arguments: Sequence[int]) -> int:
        if len(arguments) != parameters:
            raise TypeError(f"the function takes {parameters} arguments, not {len(arguments)}")
        for index, argument in enumerate(arguments):
            slots[index].i32 = argument
        trap = trap_pointer()
        if error := ffi.wasmtime_func_call_unchecked(
            store._context(), target, slots, len(slots), byref(trap)
        ):
            raise wasmtime.WasmtimeError._from_ptr(error)
        if trap:
            raise wasmtime.Trap._from_ptr(trap)
        return int(slots[0].i32) if returns else 0

    return call

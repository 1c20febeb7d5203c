"""Runs modules in wasmtime, under fuel."""

from __future__ import annotations

import atexit
import ctypes
import errno
import sys
import threading
import weakref
from collections.abc import Iterator, MutableSequence, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, lru_cache
from itertools import count

import wasmtime

from engine.errors import LudogenError
from engine.wasm.encoding import PAGE
from engine.wasm.module import MEMORY

_WASM_STACK_BYTES = 1 << 19
_FUEL_TO_INSTANTIATE = 1 << 40
_MODEST_RESERVATION = 1 << 24
_WINDOWS_LACKS_MEMORY = (8, 14, 1455)
"""ERROR_NOT_ENOUGH_MEMORY, ERROR_OUTOFMEMORY and ERROR_COMMITMENT_LIMIT."""
_ENGINE_LOCK = threading.Lock()
_RECENT_MODULES, _LARGEST_KEPT = 256, 50_000
"""How many compiled modules outlive their games, and the most bytes of WebAssembly in each."""
_MOST_PAGES = 1 << 16
_ALL_MEMORY = ctypes.c_uint8 * (_MOST_PAGES * PAGE)
_LONG_CALL = 1_000_000
"""Fuel. A batch of games takes more, and one move far less, so an endless loop over moves has no pulse."""

PULSE_LENGTH = 2
_LONG_CALLS, _CALL = range(PULSE_LENGTH)
_pulse: MutableSequence[int] = [0] * PULSE_LENGTH
_call_numbers = count(1)


def keep_pulse_in(shared: MutableSequence[int]) -> None:
    """Shows another process the count of long calls that have ended, and the call under way (or 0)."""
    global _pulse
    _pulse = shared


class Trapped(LudogenError):
    """The module stopped short."""

    def __init__(self, code: wasmtime.TrapCode | None) -> None:
        super().__init__(code.name.lower().replace("_", " ") if code else "unknown trap")
        self.out_of_fuel = code is wasmtime.TrapCode.OUT_OF_FUEL
        self.deliberate = code is wasmtime.TrapCode.UNREACHABLE
        self.too_deep = code is wasmtime.TrapCode.STACK_OVERFLOW


def _engine() -> wasmtime.Engine:
    """Modules and stores of two engines do not mix, and `cache` alone lets racing threads make one each."""
    with _ENGINE_LOCK:
        return _make_engine()


@cache
def _make_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.max_wasm_stack = _WASM_STACK_BYTES
    config.parallel_compilation = False  # Workers already use every core.
    config.native_unwind_info = sys.platform == "win32"  # Only Windows needs it.
    # Mach ports do not survive a fork, and can abort a process that starts others. Signals do neither.
    config.macos_use_mach_ports = False
    config.memory_init_cow = False  # An image pays off only for modules that are instantiated many times.
    if _address_space_is_limited():
        config.memory_reservation = _MODEST_RESERVATION
        config.memory_reservation_for_growth = _MODEST_RESERVATION
        config.memory_guard_size = PAGE
    else:
        config.memory_may_move = False
    engine = wasmtime.Engine(config)
    atexit.register(engine.close)
    atexit.register(_recent_module.cache_clear)
    return engine


@cache
def _address_space_is_limited() -> bool:
    """By default each memory reserves gigabytes, to spare bounds checks, which `ulimit -v` forbids."""
    if sys.platform == "win32":
        return False
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY


@cache
def _shared_module(binary: bytes) -> wasmtime.Module:
    module = wasmtime.Module(_engine(), binary)
    atexit.register(module.close)
    return module


@lru_cache(maxsize=_RECENT_MODULES)
def _recent_module(binary: bytes) -> wasmtime.Module:
    """Pruning and comparing games compile the same code again and again."""
    return wasmtime.Module(_engine(), binary)


@contextmanager
def _naming_lack_of_memory() -> Iterator[None]:
    """wasmtime has one kind of error, and gives the system's only as text."""
    try:
        yield
    except wasmtime.WasmtimeError as error:
        codes = _WINDOWS_LACKS_MEMORY if sys.platform == "win32" else (errno.ENOMEM,)
        if any(f"(os error {code})" in str(error) for code in codes):
            raise MemoryError("no room for a game's memory") from error
        raise


class Sandbox:
    """An instance of one module with its memory, and of any companions that import from it."""

    def __init__(self, source: bytes | Sandbox) -> None:
        """Given another sandbox, it is a new instance of that one's module, which is not compiled again."""
        self._store, owned = wasmtime.Store(_engine()), ExitStack()
        owned.callback(self._store.close)
        self._closer = weakref.finalize(self, owned.close)
        self._store.set_fuel(_FUEL_TO_INSTANTIATE)
        with _naming_lack_of_memory():
            if isinstance(source, Sandbox):
                (module,) = source._held
            else:
                module = (
                    _recent_module(source)
                    if len(source) <= _LARGEST_KEPT
                    else wasmtime.Module(_engine(), source)
                )
            self._exports = dict(wasmtime.Instance(self._store, module, []).exports(self._store))
        self._held: list[wasmtime.Module] = [module]
        """A large module is freed once all its sandboxes have let go of it."""
        owned.callback(self._held.clear)
        memory = self._exports[MEMORY]
        assert isinstance(memory, wasmtime.Memory)
        self._memory = memory
        self._moves_as_it_grows = _address_space_is_limited()
        self._locate_memory()
        self._growers: set[str] = set()
        """The exports that may grow the memory."""
        self.fuel_used = 0

    def close(self) -> None:
        self._closer()

    @property
    def closed(self) -> bool:
        return not self._closer.alive

    def has(self, name: str) -> bool:
        return name in self._exports

    def add_companion(self, binary: bytes, imports: Sequence[str]) -> None:
        """Companions are compiled once a process."""
        self._store.set_fuel(_FUEL_TO_INSTANTIATE)
        externs = [self._exports[name] for name in (*imports, MEMORY)]
        added = wasmtime.Instance(self._store, _shared_module(binary), externs).exports(self._store)
        self._exports.update(added)
        self._growers.update(added)

    def call(self, name: str, *arguments: int, fuel: int) -> int:
        """wasmtime charges for each new page. That is given back, or a call's cost would depend on earlier ones."""
        function = self._exports[name]
        assert isinstance(function, wasmtime.Func)
        grows, size, trapped, result = name in self._growers, self._size, None, 0
        given = fuel + _MOST_PAGES * grows
        self._store.set_fuel(given)
        _pulse[_CALL] = next(_call_numbers)
        try:
            result = int(function(self._store, *arguments) or 0)
        except wasmtime.Trap as trap:
            with trap:
                trapped = Trapped(trap.trap_code)
        finally:
            if grows or self._moves_as_it_grows:
                self._locate_memory()
            burnt = given - self._store.get_fuel() - (self._size - size) // PAGE
            self.fuel_used += min(burnt, fuel)
            _pulse[_LONG_CALLS] += burnt >= _LONG_CALL
            _pulse[_CALL] = 0
        if burnt > fuel:
            raise Trapped(wasmtime.TrapCode.OUT_OF_FUEL)
        if trapped:
            raise trapped
        return result

    def grow_to(self, end: int) -> None:
        if end > self._size:
            self._locate_memory()
        if end > self._size:
            with _naming_lack_of_memory():
                self._memory.grow(self._store, (end - self._size) // PAGE + 1)
            self._locate_memory()

    def read(self, address: int, size: int) -> bytes:
        return ctypes.string_at(self._pointer(address, size), size)

    def write(self, address: int, data: bytes) -> None:
        ctypes.memmove(self._pointer(address, len(data)), data, len(data))

    def memory(self) -> memoryview:
        """All of it, uncopied. It must be dropped before the next call, and before the sandbox is closed."""
        self._pointer(0, 0)
        return memoryview(_ALL_MEMORY.from_address(self._base))[: self._size]

    def _pointer(self, address: int, size: int) -> int:
        if address + size > self._size or self.closed:
            self._locate_memory()
        if address < 0 or size < 0 or address + size > self._size:
            raise IndexError(f"{size} bytes at {address} are outside the module's memory")
        return self._base + address

    def _locate_memory(self) -> None:
        """Asking costs more than most reads, so the answer is kept. The module may since have grown it."""
        self._size = self._memory.data_len(self._store)
        self._base = ctypes.addressof(self._memory.data_ptr(self._store).contents)

"""The parts of a module, and their assembly into its binary form."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from itertools import groupby

from engine.errors import TooLarge
from engine.wasm import encoding as op

IMPORTED_FROM = b"rules"
"""The one module name under which anything is imported."""
MEMORY = "memory"

_MOST_LOCALS, _LONGEST_BODY = 49_900, 7_600_000
_MOST_RESERVED = 1 << 30
_FUNCTION_KIND, _MEMORY_KIND = b"\x00", b"\x02"


@dataclass
class Function:
    """Takes 32-bit integers, and returns one or nothing."""

    index: int
    parameters: int
    returns: bool
    body: bytes = b""

    @property
    def signature(self) -> bytes:
        parameters, results = [op.TYPE_I32] * self.parameters, [op.TYPE_I32] * self.returns
        return op.TYPE_FUNCTION + op.vector(parameters) + op.vector(results)

    def define(self, local_types: list[bytes], instructions: bytes) -> None:
        if len(local_types) > _MOST_LOCALS or len(instructions) > _LONGEST_BODY:
            raise TooLarge("one rule expands beyond the size that WebAssembly allows a function")
        runs = [op.unsigned(len(list(run))) + kind for kind, run in groupby(local_types)]
        self.body = op.sized(op.vector(runs) + instructions + op.END)


class Module:
    """Owns a memory with constant data from `data_start` on, or imports its memory if that is None."""

    def __init__(self, data_start: int | None) -> None:
        self.data_start = data_start
        self.functions: list[Function] = []
        self.imports: list[str] = []
        self.exports: dict[str, Function] = {}
        self.globals: list[int] = []
        self._segments: list[tuple[int, bytearray]] = [(data_start or 0, bytearray())]
        self._reserved: dict[Hashable, int] = {}
        self._placed: dict[bytes, int] = {}

    @property
    def data_end(self) -> int:
        start, data = self._segments[-1]
        return op.round_up(start + len(data), op.VECTOR_BYTES)

    def declare(self, parameters: int, returns: bool) -> Function:
        self.functions.append(Function(len(self.functions), parameters, returns))
        return self.functions[-1]

    def import_function(self, name: str, parameters: int, returns: bool) -> Function:
        assert len(self.functions) == len(self.imports), "imports are numbered before other functions"
        self.imports.append(name)
        return self.declare(parameters, returns)

    def place(self, data: bytes) -> int:
        """The address of constant data, stored once however often it is asked for."""
        assert self.data_start is not None, "only the owner of a memory holds data"
        if data not in self._placed:
            self._placed[data] = self.data_end
            start, segment = self._segments[-1]
            segment += bytes(self.data_end - start - len(segment)) + data
        return self._placed[data]

    def place_at(self, address: int, data: bytes) -> None:
        """For constant data below `data_start`."""
        self._segments.insert(0, (address, bytearray(data)))

    def reserve(self, key: Hashable, size: int) -> int:
        """The address of the one area with this key. It adds nothing to the binary, and costs only what is touched."""
        assert self.data_start is not None, "only the owner of a memory holds data"
        if key not in self._reserved:
            self._reserved[key] = self.data_end
            self._segments.append((self.data_end + size, bytearray()))
            if self.data_end > _MOST_RESERVED:
                raise TooLarge(f"its tables and lists would need more than {_MOST_RESERVED:,} bytes")
        return self._reserved[key]

    def assemble(self) -> bytes:
        signatures = list(dict.fromkeys(function.signature for function in self.functions))
        types = [op.unsigned(signatures.index(function.signature)) for function in self.functions]
        own = slice(len(self.imports), None)
        imports = [_import(name, _FUNCTION_KIND + types[at]) for at, name in enumerate(self.imports)]
        exports = [_name(name) + _FUNCTION_KIND + op.unsigned(f.index) for name, f in self.exports.items()]
        memories, data = [], []
        if self.data_start is None:
            imports.append(_import(MEMORY, _MEMORY_KIND + b"\x00\x00"))
        else:
            memories.append(b"\x00" + op.unsigned(self.data_end // op.PAGE + 1))
            exports.append(_name(MEMORY) + _MEMORY_KIND + b"\x00")
            data = [b"\x00" + _initialiser(at) + op.sized(bytes(part)) for at, part in self._segments if part]
        sections = {
            1: signatures,
            2: imports,
            3: types[own],
            5: memories,
            6: [op.TYPE_I32 + b"\x01" + _initialiser(initial) for initial in self.globals],
            7: exports,
            10: [function.body for function in self.functions[own]],
            11: data,
        }
        return op.MAGIC + b"".join(op.section(number, items) for number, items in sections.items())


def _name(name: str) -> bytes:
    return op.sized(name.encode())


def _import(name: str, description: bytes) -> bytes:
    return op.sized(IMPORTED_FROM) + _name(name) + description


def _initialiser(number: int) -> bytes:
    return op.CONST_I32 + op.signed(number) + op.END

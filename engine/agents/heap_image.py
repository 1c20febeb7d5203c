"""Tables that Python lays out for an agent, so that one module serves every game and board."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from engine.machine.program import Program
from engine.wasm import VECTOR_BYTES


class HeapImage:
    """Bytes that are to be written at the start of a game's heap."""

    def __init__(self, program: Program) -> None:
        self.program, self.data = program, bytearray()

    @property
    def end(self) -> int:
        return self.program.heap + len(self.data)

    def add(self, numbers: ArrayLike, element: str = "<i4") -> int:
        """Gives their address."""
        address = self.end
        self.data += np.asarray(numbers).astype(element).tobytes()
        self.data += bytes(-len(self.data) % VECTOR_BYTES)
        return address

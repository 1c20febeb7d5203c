"""Reads the fields of many positions at once."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.machine import Field
from engine.machine.state.layout import Layout


class Positions:
    """Positions as the machine saves them, at these places in a buffer."""

    def __init__(self, layout: Layout, memory: NDArray[np.uint8], starts: NDArray[np.integer]) -> None:
        self._layout, self._memory, self._starts = layout, memory, starts

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, field: Field) -> NDArray[Any]:
        """A row for each position. The field must not be one that grows."""
        shape, offset = self._layout.shape(field), self._layout.offset(field)
        if offset is None:
            return np.tile(np.array(shape.initial, shape.element.format), (len(self), 1))
        return self._rows(self._starts + offset, shape.element.format, len(shape.initial))

    def entries(self, field: Field, indices: NDArray[np.integer]) -> NDArray[Any]:
        """Those of a growing field. `indices` has a row for each position."""
        starts = self._starts + self._layout.block_size
        for area in self._layout.areas:
            if area.field is field:
                element = self._layout.shape(field).element
                return self._rows(starts[:, None] + indices * element.size, element.format, 1)[..., 0]
            starts = starts + self._rows(self._starts + area.length_offset, "i", 1)[:, 0] * area.entry_size
        return np.zeros_like(indices)

    def _rows(self, addresses: NDArray[np.integer], element: str, length: int) -> NDArray[Any]:
        kind = np.dtype(f"<{element}")
        places = len(self._memory) - length * kind.itemsize + 1
        windows: NDArray[Any] = np.ndarray((places, length), kind, self._memory, strides=(1, kind.itemsize))
        rows: NDArray[Any] = windows[addresses]
        return rows
